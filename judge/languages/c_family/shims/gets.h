// The C library still has gets; only its declaration was removed.
#pragma once

#ifdef __cplusplus
extern "C"
#endif
    char*
    gets(char* line);
