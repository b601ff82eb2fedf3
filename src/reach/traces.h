/* The runs of a study as a file of JSON lines: first its plan and decisions, then a line per run.
 * That is enough to conduct the study again without the program, or to go on with it. A study
 * that goes on adds a header of its own, and the last one counts. */
#pragma once

#include "reach/study.h"

void traces_append_header(const Study *study, const char *command_digest, GString *out);
void traces_append_run(const Study *study, const char *test, const Run *run, GString *out);

/* Adds the runs in a file's text to a study, passing over a last line that was cut short.
 *
 * With a digest the study is to go on: it keeps its own plan and tests, and the file must come
 * from the same command. Without one it takes the file's plan, tests and decisions. */
bool traces_load(Study *study, const char *path, const char *text, const char *command_digest,
                 GError **error);
