// Names the architecture, whatever the compiler calls it.
#ifndef AXIAL_RUNTIME_PLATFORM_ARCHITECTURE_H_
#define AXIAL_RUNTIME_PLATFORM_ARCHITECTURE_H_

#if defined(__x86_64__) || defined(_M_X64)
#define AXIAL_X86_64
#elif defined(__aarch64__)
#define AXIAL_AARCH64
#elif defined(__wasm32__)
#define AXIAL_WASM32
#else
#error "axial has kernels for x86-64, AArch64 and wasm32 only."
#endif

#endif  // AXIAL_RUNTIME_PLATFORM_ARCHITECTURE_H_
