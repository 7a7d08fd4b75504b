#include "axial/ops/shape/transpose.h"

constexpr axial::Shape kChw =
    *axial::InferTransposeShape(axial::Shape{480, 640, 3}, {2, 0, 1});

int main() { return kChw == axial::Shape{3, 480, 640} ? 0 : 1; }
