#include "curve/channel.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/sorting.h"

skt_key skt_decode_key(const skt_channel_form *form, const skt_key_code *code) {
    skt_key key = {.tick = (double)code->tick, .run = code->run};
    for (int i = 0; i < 4; i++) {
        key.value[i] = (float)(form->origin[i] + (double)code->value[i] * form->step);
        key.slope[i] = (float)((double)code->slope[i] * form->step / SKT_SLOPE_FINENESS);
    }
    return key;
}

skt_value skt_way_to(const skt_channel_form *form, skt_value from, skt_value to) {
    if (!form->is_rotation) {
        return skt_value_along(to, from, -1);
    }
    double cosine = skt_value_dot(from, to);
    skt_value across = skt_value_along(to, from, -cosine);
    double sine = skt_value_norm(across);
    return sine > 1e-9 ? skt_value_scale(across, skt_atan2(sine, cosine) / sine) : (skt_value){0};
}

static skt_reading read_linear(const skt_channel_form *form, skt_value from, skt_value to,
                               double share, double seconds) {
    if (!form->is_rotation) {
        skt_value way = skt_way_to(form, from, to);
        return (skt_reading){skt_value_along(from, way, share), skt_value_scale(way, 1 / seconds)};
    }
    from = skt_unit_rotation(from);
    skt_value way = skt_way_to(form, from, skt_unit_rotation(to));
    double arc = skt_value_norm(way);
    skt_value value = skt_value_scale(from, skt_cos(share * arc));
    return (skt_reading){.value =
                             skt_value_along(value, way, arc > 0 ? skt_sin(share * arc) / arc : 0)};
}

skt_reading skt_read_between(const skt_channel_form *form, const skt_key *from, const skt_key *to,
                             double tick) {
    if (from->run != to->run) {
        return (skt_reading){.value = skt_value_load(from->value)};
    }
    double seconds = (to->tick - from->tick) / SKT_TICKS_PER_SECOND;
    double share = (tick - from->tick) / (to->tick - from->tick);
    if (form->is_linear) {
        return read_linear(form, skt_value_load(from->value), skt_value_load(to->value), share,
                           seconds);
    }

    // The cubic that has both keys' values and slopes.
    skt_reading reading;
    for (int i = 0; i < 4; i++) {
        double rise = (double)to->value[i] - from->value[i];
        double first = from->slope[i] * seconds;
        double third = first + to->slope[i] * seconds - 2 * rise;
        double second = rise - first - third;
        reading.value.part[i] = from->value[i] + share * (first + share * (second + share * third));
        reading.slope.part[i] = (first + share * (2 * second + 3 * share * third)) / seconds;
    }
    return reading;
}

static uint32_t slot_of(const skt_channel *channel, double tick) {
    double slot = tick * channel->slots_per_tick;
    return slot < channel->count ? (uint32_t)slot : channel->count - 1;
}

bool skt_index_channel(skt_channel *channel) {
    channel->index = skt_alloc((size_t)channel->count + 1, sizeof *channel->index);
    if (!channel->index) {
        return false;
    }
    channel->slots_per_tick = channel->count / (channel->keys[channel->count - 1].tick + 1);
    uint32_t key = 0;
    for (uint32_t slot = 0; slot <= channel->count; slot++) {
        while (key + 1 < channel->count && slot_of(channel, channel->keys[key + 1].tick) < slot) {
            key++;
        }
        channel->index[slot] = key;
    }
    return true;
}

// The last key at or before the tick. A slot has one key on average; a crowded one is halved.
static uint32_t find_key(const skt_channel *channel, double tick) {
    uint32_t slot = slot_of(channel, tick);
    uint32_t after = channel->index[slot] + 1;
    SKT_BISECT(after, channel->index[slot + 1] + 1, channel->keys[after].tick <= tick);
    return after - 1;
}

skt_reading skt_read_channel(const skt_channel *channel, double tick, uint32_t *run) {
    // A key's time was rounded, and the sample that it came from must still find it.
    uint32_t found = find_key(channel, tick + 0.5);
    const skt_key *key = &channel->keys[found];
    if (run) {
        *run = key->run;
    }
    if (found + 1 < channel->count) {
        return skt_read_between(&channel->form, key, key + 1, tick);
    }
    skt_reading last = {skt_value_load(key->value), skt_value_load(key->slope)};
    if (channel->form.is_linear && found > 0) {
        last.slope = skt_read_between(&channel->form, key - 1, key, key->tick).slope;
    }
    return last;
}
