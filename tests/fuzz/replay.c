// Stands in for libFuzzer: runs a target once on each of its seeds, which it must accept.
#include <dirent.h>
#include <stdio.h>

#include "harness.h"

int main(int count, char **arguments) {
    FUZZ_REQUIRE(count == 2);
    DIR *folder = opendir(arguments[1]);
    FUZZ_REQUIRE(folder);
    int runs = 0;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (entry->d_name[0] != '.') {
            char path[FILENAME_MAX];
            snprintf(path, sizeof path, "%s/%s", arguments[1], entry->d_name);
            skt_bytes bytes = fuzz_read_file(path);
            LLVMFuzzerTestOneInput(bytes.data, bytes.size);
            skt_bytes_free(&bytes);
            fprintf(stderr, "%s\n", path);
            runs++;
            FUZZ_REQUIRE(fuzz_accepted == runs);
        }
    }
    closedir(folder);
    FUZZ_REQUIRE(runs > 0);
    return 0;
}
