// Refuses a file that needs a version of glTF, or an extension, that this reader does not have.
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "import/gltf_reader.h"

#define DRACO "KHR_draco_mesh_compression"

// The required extensions that are safe to go on with.
// clang-format off
static const char *const HARMLESS_EXTENSIONS[] = {
    // These are read.
    "KHR_mesh_quantization", "EXT_mesh_gpu_instancing",
    // Materials
    "KHR_materials_anisotropy", "KHR_materials_clearcoat", "KHR_materials_common",
    "KHR_materials_diffuse_transmission", "KHR_materials_dispersion",
    "KHR_materials_emissive_strength", "KHR_materials_ior", "KHR_materials_iridescence",
    "KHR_materials_pbrSpecularGlossiness", "KHR_materials_sheen", "KHR_materials_specular",
    "KHR_materials_subsurface", "KHR_materials_transmission", "KHR_materials_unlit",
    "KHR_materials_variants", "KHR_materials_volume", "KHR_materials_volume_scatter",
    "KHR_technique_webgl", "KHR_techniques_webgl", "KHR_blend",
    "ADOBE_materials_clearcoat_specular", "ADOBE_materials_clearcoat_tint",
    "ADOBE_materials_thin_transparency", "NV_materials_mdl", "VRMC_materials_mtoon",
    // Textures
    "KHR_texture_basisu", "KHR_texture_transform", "EXT_texture_astc", "EXT_texture_avif",
    "EXT_texture_webp", "MSFT_texture_dds", "MSFT_packing_normalRoughnessMetallic",
    "MSFT_packing_occlusionRoughnessMetallic",
    // Lights and sound
    "KHR_lights", "KHR_lights_punctual", "EXT_lights_ies", "EXT_lights_image_based",
    "KHR_audio", "KHR_audio_emitter", "MSFT_audio_emitter", "OMI_audio_emitter",
    // Animation, physics and metadata
    "KHR_animation_pointer", "KHR_interactivity", "KHR_node_hoverability",
    "KHR_node_selectability", "KHR_node_visibility", "KHR_implicit_shapes",
    "KHR_physics_rigid_bodies", "OMI_physics_body", "OMI_physics_gravity", "OMI_physics_joint",
    "OMI_physics_shape", "KHR_xmp", "KHR_xmp_json_ld",
};
// clang-format on

void skt_gltf_check_version(skt_json root) {
    skt_json asset = skt_json_get(root, "asset");
    skt_json version = skt_json_get(asset, "version");
    skt_json least = skt_json_get(asset, "minVersion");
    // Some exporters write the version as a number.
    char number[16];
    if (skt_json_is_string(version)) {
        (void)snprintf(number, sizeof number, "%.8s", skt_json_string(version));
    } else {
        (void)snprintf(number, sizeof number, "%.1g", skt_json_number(version));
    }

    if (skt_json_get(root, "tilewidth").value || skt_json_get(root, "tilesets").value) {
        SKT_REFUSE(root, "this is a Tiled map; decode it and pass it to skitter.tiled_level");
    } else if (!version.value) {
        SKT_REFUSE(root, "this is JSON, but not glTF; export the level as glTF 2.0 or OBJ");
    } else if (number[0] != '2' || strcspn(number, ".") != 1) {
        SKT_REFUSE(root, "this is glTF %s; export it as glTF 2.0", number);
    } else if (skt_json_is_string(least) && strcmp(skt_json_string(least), "2.0") > 0) {
        SKT_REFUSE(root, "it needs a reader of glTF %.8s; export it as glTF 2.0",
                   skt_json_string(least));
    }
}

static void require_extension(skt_json root, const char *name) {
    for (size_t i = 0; i < SKT_COUNT_OF(HARMLESS_EXTENSIONS); i++) {
        if (strcmp(name, HARMLESS_EXTENSIONS[i]) == 0) {
            return;
        }
    }
    if (strcmp(name, DRACO) == 0) {
        SKT_REFUSE(root,
                   "its meshes are compressed with Draco; export it again with compression off");
    } else if (strcmp(name, "EXT_meshopt_compression") == 0 ||
               strcmp(name, "KHR_meshopt_compression") == 0) {
        SKT_REFUSE(root, "its meshes are compressed with meshopt; export it again with compression "
                         "off (for gltfpack, without -c or -cc)");
    } else {
        SKT_REFUSE(root,
                   "it needs the extension %.64s, which is not supported; export it without that",
                   name);
    }
}

static bool lists(skt_json names, const char *name) {
    for (size_t i = 0; i < skt_json_length(names); i++) {
        if (strcmp(skt_json_string(skt_json_item(names, i)), name) == 0) {
            return true;
        }
    }
    return false;
}

void skt_gltf_check_extensions(skt_json root) {
    skt_json required = skt_json_get(root, "extensionsRequired");
    for (size_t i = 0; i < skt_json_length(required); i++) {
        require_extension(root, skt_json_string(skt_json_item(required, i)));
    }
    if (!lists(skt_json_get(root, "extensionsUsed"), DRACO)) {
        return;
    }
    // Draco leaves its accessors without data, unless the file also holds a plain copy.
    skt_json accessors = skt_json_get(root, "accessors");
    for (size_t i = 0; i < skt_json_length(accessors); i++) {
        skt_json accessor = skt_json_item(accessors, i);
        if (!skt_json_get(accessor, "bufferView").value &&
            !skt_json_get(accessor, "sparse").value) {
            require_extension(root, DRACO);
        }
    }
}
