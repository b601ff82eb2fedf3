/* Lets splex configure a C or C++ program. Include this file and ask:
 *
 *     if (splex_enabled("TOOLBAR"))
 *         show_toolbar();
 *
 * Under `splex run` and `splex reach` the answer comes from the file that SPLEX_CONFIG names, and
 * `splex reach` learns which features were asked for. Outside splex every feature is off.
 *
 * Any thread may ask, and as often as it likes: each remembers the answers that it has had. */
#ifndef SPLEX_H
#define SPLEX_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A test that went on with a guessed value would prove nothing. */
static inline void splex_give_up(const char *problem, const char *subject) {
    fprintf(stderr, "splex.h: %s: %s\n", problem, subject);
    exit(125);
}

static inline void splex_record_read(const char *name) {
    const char *path = getenv("SPLEX_TRACE");
    FILE *trace = path ? fopen(path, "a") : NULL;
    if (path && (!trace || fprintf(trace, "%s\n", name) < 0 || fclose(trace) != 0))
        splex_give_up("cannot write", path);
}

/* Consumes the rest of a line, and tells whether that was exactly the name. */
static inline int splex_line_is(FILE *file, const char *name) {
    int same = 1;
    int next = 0;
    while ((next = getc(file)) != '\n' && next != EOF)
        same = same && *name && (unsigned char)*name++ == next;
    return same && !*name;
}

static inline int splex_look_up(const char *name) {
    const char *path = getenv("SPLEX_CONFIG");
    FILE *config = path ? fopen(path, "r") : NULL;
    int digit = 0;
    if (!path)
        return 0;
    if (!config)
        splex_give_up("cannot read", path);
    splex_record_read(name);

    while ((digit = getc(config)) != EOF && !(getc(config) == ' ' && splex_line_is(config, name)))
        continue;
    fclose(config);
    if (digit == EOF)
        splex_give_up("no such feature", name);
    return digit == '1';
}

/* 1 if the feature is on, 0 if it is off. Ends the program if the model has no such feature. */
static inline int splex_enabled(const char *name) {
    enum { splex_slots = 128 };
    static __thread struct {
        char name[63]; /* empty while the slot is free; a longer name is looked up every time */
        char on;
    } answers[splex_slots];

    size_t hash = 0;
    size_t length = 0;
    for (; name[length]; length++)
        hash = 31 * hash + (unsigned char)name[length];
    for (size_t tried = 0; length < sizeof answers->name && tried < splex_slots; tried++) {
        size_t slot = (hash + tried) % splex_slots;
        if (!*answers[slot].name) {
            answers[slot].on = (char)splex_look_up(name);
            memcpy(answers[slot].name, name, length);
        }
        if (strcmp(answers[slot].name, name) == 0)
            return answers[slot].on;
    }
    return splex_look_up(name);
}

#endif
