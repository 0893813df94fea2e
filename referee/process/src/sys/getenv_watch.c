/* Preloaded into a program, this lists in a file each variable that getenv finds. */

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

extern char **environ;

static char **find(const char *name) {
    size_t length = strlen(name);
    for (char **entry = environ; entry && *entry; entry++)
        if (strncmp(*entry, name, length) == 0 && (*entry)[length] == '=') return entry;
    return NULL;
}

static void list(const char *name) {
    char **path = find("PLYGROUND_GETENV_LOG"), line[512];
    int length = snprintf(line, sizeof line, "%s\n", name);
    if (!path || length >= (int)sizeof line) return;
    int file = open(strchr(*path, '=') + 1, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (file < 0) return;
    ssize_t ignored = write(file, line, (size_t)length);
    (void)ignored;
    close(file);
}

/* An empty line shows that the watch has begun. */
__attribute__((constructor)) static void begin(void) { list(""); }

char *getenv(const char *name) {
    /* A bot may ask at every node of its search, so each entry is listed once. */
    static const char *listed[4096];
    char **entry = find(name);
    if (!entry) return NULL;
    const char **slot = &listed[(entry - environ) % 4096];
    if (__atomic_exchange_n(slot, *entry, __ATOMIC_RELAXED) != *entry) list(name);
    return *entry + strlen(name) + 1;
}
