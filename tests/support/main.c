#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/support/support.h"

/* Generous, because sanitizers and a busy machine slow the tests many times over. */
enum { TIMEOUT_SECONDS = 600, OPEN_FOLDERS = 16 };

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

char *scratch_file(const char *name, const char *text) {
    char *path = g_build_filename(g_getenv("SPLEX_SCRATCH"), name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    ck_assert(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0644, NULL));
    return path;
}

int main(int argc, char **argv) {
    (void)argc;
    g_autofree char *scratch = g_dir_make_tmp("splex-test-XXXXXX", NULL);
    g_setenv("SPLEX_SCRATCH", scratch, TRUE);

    g_autofree char *name = g_path_get_basename(argv[0]);
    Suite *suite = suite_create(name);
    TCase *tests = tcase_create(name);
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    add_tests(tests);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);

    nftw(scratch, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
