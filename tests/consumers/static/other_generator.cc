// Emits a Halide library that, unlike axial, brings Halide's runtime.
#include "Halide.h"

int main() {
  Halide::Var x;
  Halide::Func squares;
  squares(x) = x * x;
  squares.parallel(x);
  squares.compile_to_static_library("squares", {}, "squares");
}
