#include "axial/ops/unsqueeze.h"
#include "ops/status.h"

int main() { return axial::Status().ok() ? kSuccess : 1; }
