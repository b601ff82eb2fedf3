/* The explorer, as the program's entry point sees it. */
#pragma once

#include "command/command.h"

/* Declares its options. It has no `run`. */
extern const Command explorer_command;

/* Takes the terminal until the user quits. After a fatal signal it restores it, and dies of the
 * signal. */
bool explorer_run(Request *request, GError **error);
