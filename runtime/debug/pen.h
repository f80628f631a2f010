// What the overlays draw with. A pen takes core space, culls, and calls the game.
#ifndef SKT_DEBUG_PEN_H
#define SKT_DEBUG_PEN_H

#include "curve/arc.h"
#include "geometry/frame.h"
#include "skitter/draw.h"

// How far drawings stand off their surfaces, in metres.
#define SKT_DRAW_LIFT 0.03F

typedef struct skt_pen {
    const skt_draw_def *draw;
    const skt_frame *frame;
    skt_box view;
    skt_colour colour;
    float width;
} skt_pen;

// The same pen with another ink.
static inline skt_pen skt_pen_with(const skt_pen *pen, skt_colour colour, float width) {
    return (skt_pen){pen->draw, pen->frame, pen->view, colour, width};
}

static inline skt_colour skt_faded(skt_colour colour, uint8_t alpha) {
    return (colour & ~0xFFU) | alpha;
}

// Some vector of that length in the plane of a unit normal.
static inline vec3s skt_spoke(vec3s normal, float length) {
    vec3s any = fabsf(normal.x) < 0.9F ? skt_xyz(1, 0, 0) : SKT_UP;
    return glms_vec3_scale_as(skt_in_plane(any, normal), length);
}

skt_colour skt_move_colour(skt_move move);
skt_colour skt_surface_colour(skt_surface surface);

// Whether anything within `reach` of a point may be in view.
bool skt_pen_sees(const skt_pen *pen, vec3s point, float reach);

// Names what is drawn next. The command's pictures take their legend from these names.
void skt_pen_label(const skt_pen *pen, const char *name);
void skt_pen_label_floor(const skt_pen *pen, const char *name, uint32_t island);

void skt_pen_line(const skt_pen *pen, vec3s from, vec3s to);
void skt_pen_triangle(const skt_pen *pen, vec3s a, vec3s b, vec3s c);
void skt_pen_ring(const skt_pen *pen, vec3s centre, vec3s normal, float radius);

// The rest of an arc, from a share of its time on.
void skt_pen_arc(const skt_pen *pen, skt_arc arc, float from_share);

#endif
