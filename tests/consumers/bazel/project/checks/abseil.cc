#include "axial/ops/absl_status.h"

int main() { return axial::ToAbsl(axial::Status()).ok() ? 0 : 1; }
