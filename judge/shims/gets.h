// The C library still has gets; only its declaration was removed.
#pragma once

extern "C" char* gets(char* line);
