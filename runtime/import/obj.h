#ifndef SKT_IMPORT_OBJ_H
#define SKT_IMPORT_OBJ_H

#include "import/model.h"

// Reads Wavefront OBJ text into an empty model. Messages take the form "name:line: cause".
skt_status skt_obj_read(const char *text, size_t size, const char *name, skt_model *model,
                        skt_error *error);

#endif
