/* This adapter lets the C or C++ program below serve both Polygon and a judge of ICPC packages.
 *
 * Polygon calls a checker with INPUT OUTPUT ANSWER, and an interactor with INPUT RESULT [ANSWER].
 * An ICPC judge calls both with INPUT ANSWER FEEDBACK_DIR. The program knows one of these ways.
 * It needs GCC or Clang, and includes few headers so as to leave the program its names.
 */
#include <stdio.h>
#include <stdlib.h>
#ifdef __cplusplus
#include <cstdlib>
#endif

#define ADAPTER_TEXT(word) #word
#define ADAPTER_PREFIX(word) ADAPTER_TEXT(word)
#define ADAPTER_SYMBOL(name) __asm__(ADAPTER_PREFIX(__USER_LABEL_PREFIX__) name)

enum { ADAPTER_CHECKER, ADAPTER_INTERACTOR, ADAPTER_VALIDATOR };

static int adapter_from_icpc, adapter_accepted;
static char adapter_folder[4000];

static char *adapter_file(const char *name) {
    static char path[4096];
    snprintf(path, sizeof path, "%s%s", adapter_folder, name);
    return path;
}

static void adapter_copy(FILE *from, FILE *to) {
    char block[65536];
    size_t size;
    if (!from || !to) exit(3);
    while ((size = fread(block, 1, sizeof block, from))) fwrite(block, 1, size, to);
    if (fflush(to)) exit(3);
}

static int adapter_status(int status) {
    if (adapter_from_icpc == ADAPTER_IS_ICPC) return status;
    if (adapter_from_icpc)
        return !status ? 42 : status == 1 || status == 2 || status == 4 || status == 8 ? 43 : 3;
    adapter_accepted = status == 42;
    return status == 42 ? 0 : status == 43 ? 1 : 3;
}

static int adapter_number(const char *name, double *number) {
    FILE *file = fopen(adapter_file(name), "r");
    int found = file && fscanf(file, "%lf", number) == 1;
    if (file) fclose(file);
    remove(adapter_file(name));
    return found;
}

/* This runs after the program's destructors, which may still write to its feedback files. */
__attribute__((destructor)) static void adapter_pass_feedback_on(void) {
    double points = 0, share = 0;
    int has_points, has_share;
    FILE *message;
    if (!ADAPTER_IS_ICPC || adapter_from_icpc || !adapter_folder[0]) return;
    fflush(NULL);
    has_points = adapter_number("score.txt", &points);
    has_share = adapter_number("score_multiplier.txt", &share) && share < 1;
    has_points = ADAPTER_GIVES_POINTS && adapter_accepted && (has_points || has_share);
    if (has_points) fprintf(stderr, "points %.12g ", has_share ? 100 * share : points);
    if ((message = fopen(adapter_file("judgemessage.txt"), "r"))) {
        adapter_copy(message, stderr);
        fclose(message);
        remove(adapter_file("judgemessage.txt"));
    }
    if (has_points) _Exit(7);
}

int adapter_program(int count, char **words) ADAPTER_SYMBOL("adapted_main");
int adapter_start(int count, char **given) ADAPTER_SYMBOL("main");

int adapter_start(int count, char **given) {
    static const char *own[] = {ADAPTER_ARGUMENTS NULL};
    static char *words[4 + sizeof own / sizeof *own];
    int used = 1, index, end = 0;
    FILE *file;
    words[0] = given[0];
    if (ADAPTER_ROLE != ADAPTER_VALIDATOR) {
        if (count < 3) return 3;
        snprintf(adapter_folder, sizeof adapter_folder, "%s/", count > 3 ? given[3] : given[1]);
        if ((file = fopen(adapter_file("."), "r"))) adapter_from_icpc = 1, fclose(file);
        for (; used < count && used < 4; used++) words[used] = given[used];
    }
    if (adapter_from_icpc && !ADAPTER_IS_ICPC) {
        if (!freopen(adapter_file("judgemessage.txt"), "a", stderr)) return 3;
        words[2] = adapter_file("team_output.txt"), words[3] = given[2];
        if (ADAPTER_ROLE == ADAPTER_CHECKER) adapter_copy(stdin, fopen(words[2], "wb"));
    } else if (ADAPTER_ROLE != ADAPTER_VALIDATOR && !adapter_from_icpc && ADAPTER_IS_ICPC) {
        /* The folder of the output serves for the feedback. */
        for (index = 0; given[2][index]; index++)
            if (given[2][index] == '/' || given[2][index] == '\\') end = index + 1;
        snprintf(adapter_folder, sizeof adapter_folder, "%.*s", end ? end : 2, end ? given[2] : "./");
        file = ADAPTER_ROLE == ADAPTER_CHECKER ? freopen(given[2], "r", stdin) : fopen(given[2], "w");
        if (!file) return 3;
        words[2] = count > 3 ? given[3] : given[2], words[3] = adapter_folder, used = 4;
    }
    for (index = 0; own[index]; index++) words[used++] = (char *)own[index];
    return adapter_status(adapter_program(used, words));
}

/* The program's main keeps its name, so that it may still end without `return`. */
#define main(...) main(__VA_ARGS__) ADAPTER_SYMBOL("adapted_main"); int main(__VA_ARGS__)
#define exit(status) exit(adapter_status(status))
#define _Exit(status) _Exit(adapter_status(status))
