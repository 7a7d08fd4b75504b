#ifndef OPS_STATUS_H_
#define OPS_STATUS_H_

constexpr int kSuccess = 0;

#endif  // OPS_STATUS_H_
