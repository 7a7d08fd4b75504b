// Says what was running when a kernel faults.
#ifndef AXIAL_TESTS_SUPPORT_CRASH_NOTE_H_
#define AXIAL_TESTS_SUPPORT_CRASH_NOTE_H_

#include <unistd.h>

#include <csignal>
#include <string>

namespace axial::test {

// While one exists, a fault on this thread prints what was running, on Linux.
class CrashNote {
 public:
  explicit CrashNote(const std::string& text) {
    static const int installed = Install();
    static_cast<void>(installed);
    current_ = &text;
  }
  CrashNote(const CrashNote&) = delete;
  CrashNote& operator=(const CrashNote&) = delete;
  ~CrashNote() { current_ = nullptr; }

 private:
#if defined(__linux__)
  static int Install() {
    struct sigaction action = {};
    action.sa_handler = Print;
    for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE}) {
      sigaction(signal, &action, &previous_[signal]);
    }
    return 0;
  }

  // Returning repeats the fault, which then reaches the previous handler.
  static void Print(int signal) {
    sigaction(signal, &previous_[signal], nullptr);
    if (current_ == nullptr) return;
    [[maybe_unused]] const ssize_t written =
        write(STDERR_FILENO, current_->data(), current_->size());
  }

  static inline struct sigaction previous_[NSIG];
#else
  static int Install() { return 0; }
#endif

  static inline thread_local const std::string* current_ = nullptr;
};

}  // namespace axial::test

#endif  // AXIAL_TESTS_SUPPORT_CRASH_NOTE_H_
