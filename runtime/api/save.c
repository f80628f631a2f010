// The public calls that save, restore and hash a world.
#include "save/save.h"
#include "api/check.h"
#include "skitter/save.h"

static skt_status save(skt_world *world, bool with_events, const void *extra, size_t extra_size,
                       skt_bytes *bytes, skt_error *error) {
    SKT_REQUIRE(bytes && (extra || extra_size == 0), error);
    SKT_TRY(skt_check_idle(world, "save", error));
    return skt_write_save(world, with_events, extra, extra_size, bytes, error);
}

skt_status skt_world_save(skt_world *world, const void *extra, size_t extra_size, skt_bytes *bytes,
                          skt_error *error) {
    return save(world, true, extra, extra_size, bytes, error);
}

skt_status skt_world_save_without_events(skt_world *world, const void *extra, size_t extra_size,
                                         skt_bytes *bytes, skt_error *error) {
    return save(world, false, extra, extra_size, bytes, error);
}

skt_status skt_save_extra(const skt_world *world, const void *bytes, size_t size,
                          const void **extra, size_t *extra_size, skt_error *error) {
    SKT_REQUIRE(world && extra && extra_size, error);
    return skt_read_extra(world, bytes, size, extra, extra_size, error);
}

skt_status skt_world_restore(skt_world *world, const void *bytes, size_t size, skt_error *error) {
    return skt_world_restore_if(world, bytes, size, NULL, NULL, error);
}

skt_status skt_world_restore_if(skt_world *world, const void *bytes, size_t size,
                                bool (*accepts)(const skt_world *restored, void *user), void *user,
                                skt_error *error) {
    return skt_world_restore_with(world, bytes, size,
                                  &(skt_restore_def){.accepts = accepts, .user = user}, error);
}

skt_status skt_world_restore_with(skt_world *world, const void *bytes, size_t size,
                                  const skt_restore_def *def, skt_error *error) {
    SKT_REQUIRE(def && (def->levels || def->level_count == 0), error);
    SKT_TRY(skt_check_idle(world, "restore", error));
    return skt_read_save(world, bytes, size, def, error);
}

uint64_t skt_world_hash(skt_world *world) {
    return world ? skt_hash_state(world) : 0;
}
