// Stores a level's meshes and surface graphs. Only what is slow to make is kept.
#include "base/digest.h"
#include "base/error.h"
#include "base/memory.h"
#include "space/store/classes.h"
#include "space/store/store_fields.h"
#include "space/surface/bake.h"

static const skt_format BAKE_FORMAT = {"SKTB", "stored bake", 1};

static skt_status refuse_method(skt_error *error) {
    return SKT_FAIL(error, SKT_BAD_DATA,
                    "the stored bake is stale: this build of skitter bakes differently from the "
                    "one that made it; bake again");
}

static void stream_size(skt_stream *stream, const skt_geometry *geometry, skt_nav_size *size) {
    SKT_STREAM(stream, &size->radius, &size->height, &size->climb, &size->slope);
    SKT_STREAM(stream, &size->crouch, &size->leaps.height, &size->leaps.distance,
               &size->leaps.sprint_distance, &size->leaps.drop);
    for (uint32_t i = 0; i < geometry->terrains->count; i++) {
        skt_stream_unbounded(stream, &size->costs[i]);
    }
}

static uint64_t grid_digest(const skt_tile_grid *grid) {
    const skt_voxels *voxels = &grid->voxels;
    const double fields[] = {voxels->cell,  voxels->cell_height, voxels->tile, grid->first_x,
                             grid->first_z, grid->columns,       grid->rows,   grid->used_tiles};
    uint64_t digest = 0;
    for (size_t i = 0; i < SKT_COUNT_OF(fields); i++) {
        digest = skt_digest_number(digest, fields[i]);
    }
    return digest;
}

static void write_digest(skt_stream *stream, uint64_t digest) {
    skt_stream_u64(stream, &digest);
}

// What is worked out again on loading must come to what it did in the bake.
static skt_status expect_digest(skt_stream *stream, uint64_t own, skt_error *error) {
    uint64_t stored = 0;
    skt_stream_u64(stream, &stored);
    SKT_TRY(skt_stream_status(stream, &BAKE_FORMAT, error));
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
    stored = own; // a fuzzer cannot work out a digest, but a forger could
#endif
    return stored == own ? SKT_OK : refuse_method(error);
}

static void stream_all_links(skt_stream *stream, skt_navmesh *mesh) {
    for (uint32_t tile = 0; tile < skt_tile_count(mesh); tile++) {
        skt_stream_links(stream, mesh, tile);
    }
}

static void write_mesh(skt_stream *stream, skt_navmesh *mesh) {
    stream_size(stream, mesh->geometry, &mesh->size);
    write_digest(stream, grid_digest(&mesh->grid));
    for (uint32_t tile = 0; tile < skt_tile_count(mesh); tile++) {
        skt_stream_baked_tile(stream, mesh, tile, &mesh->tiles[tile].baked);
    }
    write_digest(stream, mesh->digest);
    stream_all_links(stream, mesh);
    write_digest(stream, skt_navmesh_digest(mesh));
}

skt_status skt_bakes_store(skt_geometry *geometry, skt_bytes *bytes, skt_error *error) {
    skt_stream stream = skt_begin_writing(&BAKE_FORMAT);
    uint32_t revision = SKT_BAKE_REVISION;
    skt_bakes bakes = geometry->bakes ? *geometry->bakes : (skt_bakes){0};
    skt_stream_u32(&stream, &revision);
    write_digest(&stream, skt_geometry_digest(geometry));
    skt_stream_count(&stream, &bakes.count, SKT_MOST_CLASSES);
    for (uint32_t i = 0; i < bakes.count; i++) {
        write_mesh(&stream, bakes.meshes[i]);
    }
    skt_stream_count(&stream, &bakes.graph_count, SKT_MOST_GRAPHS);
    for (uint32_t i = 0; i < bakes.graph_count; i++) {
        skt_stream_surfaces(&stream, geometry, bakes.graphs[i]);
    }
    return skt_finish_writing(&stream, bytes, error);
}

static skt_status read_tiles(skt_stream *stream, skt_navmesh *mesh, skt_error *error) {
    for (uint32_t tile = 0; tile < skt_tile_count(mesh) && skt_stream_ok(stream); tile++) {
        skt_baked_tile baked = {0};
        skt_stream_baked_tile(stream, mesh, tile, &baked);
        if (skt_stream_ok(stream)) {
            skt_keep_tile(mesh, tile, &baked);
        }
        skt_baked_tile_free(&baked);
    }
    return skt_stream_status(stream, &BAKE_FORMAT, error);
}

static skt_status fill_mesh(skt_stream *stream, skt_navmesh *mesh, skt_error *error) {
    SKT_TRY(expect_digest(stream, grid_digest(&mesh->grid), error));
    SKT_TRY(read_tiles(stream, mesh, error));
    if (!skt_join_tiles(mesh)) {
        return SKT_OUT_OF_MEMORY(error);
    }
    SKT_TRY(expect_digest(stream, mesh->digest, error));
    stream_all_links(stream, mesh);
    SKT_TRY(skt_stream_status(stream, &BAKE_FORMAT, error));
    if (!skt_finish_navmesh(mesh)) {
        return SKT_OUT_OF_MEMORY(error);
    }
    return expect_digest(stream, skt_navmesh_digest(mesh), error);
}

// The mesh is added to `read` even if it is then found wanting.
static skt_status read_mesh(skt_stream *stream, const skt_geometry *geometry, skt_bakes *read,
                            skt_error *error) {
    skt_nav_size size = {0};
    stream_size(stream, geometry, &size);
    skt_stream_expect(stream, skt_is_class(size), "a body's size is impossible");
    skt_stream_expect(stream, !skt_bakes_hold(read, size), "it has one body twice");
    SKT_TRY(skt_stream_status(stream, &BAKE_FORMAT, error));

    skt_status status = skt_navmesh_create(geometry, size, &read->meshes[read->count], error);
    if (status != SKT_OK) {
        return status == SKT_NO_MEMORY ? status : refuse_method(error);
    }
    return fill_mesh(stream, read->meshes[read->count++], error);
}

static void read_graphs(skt_stream *stream, const skt_geometry *geometry, skt_bakes *read) {
    uint32_t count = 0;
    skt_stream_count(stream, &count, SKT_MOST_GRAPHS);
    for (uint32_t i = 0; i < count && skt_stream_ok(stream); i++) {
        skt_surfaces *graph = skt_alloc(1, sizeof *graph);
        if (!graph) {
            stream->out_of_memory = true;
            return;
        }
        skt_stream_surfaces(stream, geometry, graph);
        skt_stream_expect(stream, !skt_graph_in(read, graph->sphere), "it has one body twice");
        read->graphs[read->graph_count++] = graph;
    }
}

static skt_status read_bakes(skt_stream *stream, skt_geometry *geometry, skt_bakes *read,
                             skt_error *error) {
    uint32_t revision = 0;
    skt_stream_u32(stream, &revision);
    SKT_TRY(skt_stream_status(stream, &BAKE_FORMAT, error));
    if (revision != SKT_BAKE_REVISION) {
        return refuse_method(error);
    }

    uint64_t level = 0;
    uint32_t count = 0;
    skt_stream_u64(stream, &level);
    skt_stream_count(stream, &count, SKT_MOST_CLASSES);
    SKT_TRY(skt_stream_status(stream, &BAKE_FORMAT, error));
    if (level != skt_geometry_digest(geometry)) {
        return SKT_FAIL(error, SKT_BAD_DATA,
                        "the stored bake is stale: it was made from a different level, or from "
                        "this one with other geometry, layers, axes or scale; bake again");
    }

    for (uint32_t i = 0; i < count; i++) {
        SKT_TRY(read_mesh(stream, geometry, read, error));
    }
    read_graphs(stream, geometry, read);
    skt_stream_expect(stream, stream->size == 0, "it goes on past its last mesh");
    return skt_stream_status(stream, &BAKE_FORMAT, error);
}

static skt_status check_room_for_graphs(const skt_bakes *bakes, const skt_bakes *read,
                                        skt_error *error) {
    uint32_t total = bakes->graph_count;
    for (uint32_t i = 0; i < read->graph_count; i++) {
        total += !skt_graph_in(bakes, read->graphs[i]->sphere);
    }
    if (total > SKT_MOST_GRAPHS) {
        return SKT_FAIL(error, SKT_LIMIT,
                        "a level holds surfaces for at most %d kinds of crawling body, and the "
                        "stored bake would bring it to %u; load it before preparing other bodies",
                        SKT_MOST_GRAPHS, total);
    }
    return SKT_OK;
}

static void adopt_graphs(skt_bakes *bakes, skt_bakes *read) {
    for (uint32_t i = 0; i < read->graph_count; i++) {
        if (!skt_graph_in(bakes, read->graphs[i]->sphere)) {
            bakes->graphs[bakes->graph_count++] = read->graphs[i];
            read->graphs[i] = NULL;
        }
    }
}

// Moves to the level the bakes that it lacks: all of them, or none.
static skt_status adopt_bakes(skt_geometry *geometry, skt_bakes *read, skt_error *error) {
    skt_bakes *bakes = skt_bakes_of(geometry);
    if (!bakes) {
        return SKT_OUT_OF_MEMORY(error);
    }
    uint32_t total = bakes->count;
    for (uint32_t i = 0; i < read->count; i++) {
        total += !skt_bakes_hold(bakes, read->meshes[i]->size);
    }
    if (total > SKT_MOST_CLASSES) {
        return SKT_FAIL(error, SKT_LIMIT,
                        "a level holds at most %d kinds of body, and the stored bake would bring "
                        "it to %u; load it before preparing other bodies",
                        SKT_MOST_CLASSES, total);
    }
    SKT_TRY(check_room_for_graphs(bakes, read, error));
    adopt_graphs(bakes, read);
    for (uint32_t i = 0; i < read->count; i++) {
        if (!skt_bakes_hold(bakes, read->meshes[i]->size)) {
            bakes->meshes[bakes->count++] = read->meshes[i];
            read->meshes[i] = NULL;
        }
    }
    return SKT_OK;
}

skt_status skt_bakes_load(skt_geometry *geometry, const void *bytes, size_t size,
                          skt_error *error) {
    skt_stream stream;
    SKT_TRY(skt_begin_reading(&BAKE_FORMAT, bytes, size, &stream, error));
    skt_bakes read = {0};
    skt_status status = read_bakes(&stream, geometry, &read, error);
    if (status == SKT_OK) {
        status = adopt_bakes(geometry, &read, error);
    }
    skt_bakes_clear(&read);
    return status;
}
