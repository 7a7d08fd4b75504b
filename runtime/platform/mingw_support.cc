// Halide's objects for Windows name two symbols of MSVC's runtime: the stack
// probe, which MinGW has under another name, and a mark that floats are used.
#if defined(__MINGW64__)

asm(R"(
  .section .text$__chkstk,"xr"
  .linkonce discard
  .globl __chkstk
__chkstk:
  jmp ___chkstk_ms

  .section .data$_fltused,"dw"
  .linkonce discard
  .globl _fltused
_fltused:
  .long 0

  .text
)");

#endif
