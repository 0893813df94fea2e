/* Linked into C and C++ bots, which need not flush on the site. It is valid in both languages. */

#include <stdio.h>

#ifdef _MSC_VER
static void unbuffer(void);
#pragma section(".CRT$XCU", read)
__declspec(allocate(".CRT$XCU")) void (*plyground_unbuffer)(void) = unbuffer;
#else
static void unbuffer(void) __attribute__((constructor));
#endif

/* Not every C library can flush by lines. */
static void unbuffer(void) { setvbuf(stdout, NULL, _IONBF, 0); }
