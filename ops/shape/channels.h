// The two layouts of an image.
#ifndef AXIAL_OPS_SHAPE_CHANNELS_H_
#define AXIAL_OPS_SHAPE_CHANNELS_H_

namespace axial {

// Where a tensor has its channels: on axis 1, as in NCHW, or last, as in NHWC.
enum class Channels : bool { kFirst, kLast };

}  // namespace axial

#endif  // AXIAL_OPS_SHAPE_CHANNELS_H_
