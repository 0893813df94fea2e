/* Linked into C and C++ bots, which need not flush on the site. It is valid in both languages. */

#include <stdio.h>

#ifdef _MSC_VER
static void unbuffer(void);
#pragma section(".CRT$XCU", read)
__declspec(allocate(".CRT$XCU")) void (*plyground_unbuffer)(void) = unbuffer;
#else
static void unbuffer(void) __attribute__((constructor));
#endif

#ifdef __GLIBC__
/* This tells the referee that it need not preload a library to the same end. */
static const char mark __attribute__((used, section(".plyground_unbuffered"))) = 1;

/* A reply is then one write. With stdin by lines, a read also sends a line that has no LF. */
static void unbuffer(void) {
    setvbuf(stdin, NULL, _IOLBF, 0);
    setvbuf(stdout, NULL, _IOLBF, 0);
}
#else
/* Not every C library can flush by lines. */
static void unbuffer(void) { setvbuf(stdout, NULL, _IONBF, 0); }
#endif
