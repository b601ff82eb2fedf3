/* Help and completion, generated from the commands' declarations. */
#pragma once

#include "command/command.h"

/* A line of a list: the term, then its meaning wrapped from `column` on. */
void help_entry(Page *page, const char *term, int column, const char *meaning);

void help_list_commands(Page *page);
void help_list_options(Page *page, const Option *options);

/* Usage, details and the command's own options; as the explorer takes it, if `interactive`. */
void help_command(Page *page, const Command *command, bool interactive);

/* These append, as strings to be freed with g_free, the words that `partial` could become. */
void complete_command_name(const char *partial, GPtrArray *words);
void complete_feature(const Model *model, const char *partial, GPtrArray *words);
void complete_file(const char *partial, GPtrArray *words);
/* For the word after `previous` in a use of the command. The model may be NULL. */
void complete_argument(const Command *command, const Model *model, const char *previous,
                       const char *partial, GPtrArray *words);
