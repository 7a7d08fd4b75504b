// Stands in for a program's own pthreadpool, such as the fork that XNNPACK
// links.
#ifndef AXIAL_TESTS_RUNTIME_POOL_OTHER_PTHREADPOOL_H_
#define AXIAL_TESTS_RUNTIME_POOL_OTHER_PTHREADPOOL_H_

// How often any function of the stand-in has been called.
extern int other_pthreadpool_calls;

extern "C" void* pthreadpool_create();

#endif  // AXIAL_TESTS_RUNTIME_POOL_OTHER_PTHREADPOOL_H_
