// OBJ, in any encoding.
#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_level_file(&(skt_model_file){.bytes = data, .size = size});
    return 0;
}
