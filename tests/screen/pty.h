/* The real program on a pseudo-terminal, for drivers that need more speed or a finer clock than
 * tmux gives. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    pid_t pid;
    int master;
} Pty;

/* Standard error stays the caller's. */
Pty pty_start(char *const *command, int width, int height);
void pty_resize(const Pty *pty, int width, int height);
void pty_type(const Pty *pty, const char *bytes);

/* Discards what the program prints within the time. Returns how many bytes that was, or -1 once it
 * has closed the terminal. */
int pty_drain(const Pty *pty, int milliseconds);

/* Waits for the program's end, and gives its exit status, or 128 and its signal. */
int pty_finish(const Pty *pty);
