// The version of axial. The packages take theirs from here.
#ifndef AXIAL_OPS_VERSION_H_
#define AXIAL_OPS_VERSION_H_

#define AXIAL_VERSION_MAJOR 0
#define AXIAL_VERSION_MINOR 1
#define AXIAL_VERSION_PATCH 0
#define AXIAL_VERSION "0.1.0"

#endif  // AXIAL_OPS_VERSION_H_
