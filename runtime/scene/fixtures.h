// Changes a scene's fixtures. A change that fails is taken back.
#ifndef SKT_SCENE_FIXTURES_H
#define SKT_SCENE_FIXTURES_H

#include "base/clock.h"
#include "scene/scene.h"

skt_status skt_find_fixture(const skt_scene *scene, skt_fixture id, skt_fixture_record **record,
                            skt_error *error);

// Fails if there can be no more.
skt_status skt_make_room_for_fixture(skt_scene *scene, skt_error *error);

// Gives the record its id.
skt_status skt_add_fixture(skt_scene *scene, const skt_clock *clock, skt_fixture_record record,
                           skt_fixture *id, skt_error *error);
skt_status skt_move_obstacle(skt_scene *scene, const skt_clock *clock, skt_fixture_record *record,
                             skt_obb shape, skt_error *error);
skt_status skt_remove_fixture(skt_scene *scene, const skt_clock *clock, skt_fixture_record *record,
                              skt_error *error);

// Takes over `name`, which may be NULL, whatever the outcome.
skt_status skt_rename_area(skt_scene *scene, const skt_clock *clock, skt_fixture_record *record,
                           char *name, skt_error *error);

#endif
