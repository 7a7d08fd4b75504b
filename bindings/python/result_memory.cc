#include "axial/bindings/python/result_memory.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "axial/bindings/python/numpy_api.h"

namespace axial::python {
namespace {

constexpr size_t kCacheLine = 64;
// Below this, changing NumPy's allocator costs more than aligned stores save.
constexpr size_t kLeastAlignedBytes = size_t{64} << 10;
constexpr char kCapsuleName[] = "mem_handler";

// Pads NumPy's own blocks, and so keeps its advice on huge pages. glibc's
// aligned_alloc cannot reuse the block that it last gave, and faults in anew.
class AlignedAllocator {
 public:
  static void* Allocate(void* /*context*/, size_t size) {
    if (size > SIZE_MAX - kPadding) return nullptr;
    const PyDataMemAllocator& numpy = Numpy();
    auto* const block =
        static_cast<char*>(numpy.malloc(numpy.ctx, size + kPadding));
    if (block == nullptr) return nullptr;
    char* const data =
        block + kPadding -
        reinterpret_cast<uintptr_t>(block + kPadding) % kCacheLine;
    HeaderOf(data) = {block, size};
    return data;
  }

  static void* AllocateZeros(void* context, size_t count, size_t size) {
    if (size != 0 && count > SIZE_MAX / size) return nullptr;
    void* const data = Allocate(context, count * size);
    return data != nullptr ? std::memset(data, 0, count * size) : nullptr;
  }

  static void* Resize(void* context, void* old, size_t size) {
    void* const data = Allocate(context, size);
    if (data == nullptr || old == nullptr) return data;
    std::memcpy(data, old, std::min(size, HeaderOf(old).size));
    Free(context, old, 0);
    return data;
  }

  static void Free(void* /*context*/, void* data, size_t /*size*/) {
    if (data == nullptr) return;
    const PyDataMemAllocator& numpy = Numpy();
    numpy.free(numpy.ctx, HeaderOf(data).block, HeaderOf(data).size + kPadding);
  }

 private:
  struct Header {
    void* block;
    size_t size;
  };
  static constexpr size_t kPadding = sizeof(Header) + kCacheLine;

  static Header& HeaderOf(void* data) { return static_cast<Header*>(data)[-1]; }

  static const PyDataMemAllocator& Numpy() {
    return static_cast<const PyDataMem_Handler*>(
               PyCapsule_GetPointer(PyDataMem_DefaultHandler, kCapsuleName))
        ->allocator;
  }
};

PyObject* AlignedHandler() {
  static PyDataMem_Handler handler = {
      "axial_aligned",
      /*version=*/1,
      {nullptr, AlignedAllocator::Allocate, AlignedAllocator::AllocateZeros,
       AlignedAllocator::Resize, AlignedAllocator::Free}};
  static PyObject* const capsule =
      StealOrRaise(PyCapsule_New(&handler, kCapsuleName, nullptr))
          .release()
          .ptr();
  return capsule;
}

// A count that wraps only misjudges an array that NumPy then refuses.
bool IsLarge(const PyArray_Descr* descr, const Shape& shape) {
  size_t bytes = PyDataType_ELSIZE(descr);
  for (const int64_t extent : shape) bytes *= extent;
  return bytes >= kLeastAlignedBytes;
}

}  // namespace

nb::object NewArray(nb::handle numpy_dtype, const Shape& shape) {
  auto* const descr = reinterpret_cast<PyArray_Descr*>(numpy_dtype.ptr());
  const auto make = [&] {
    numpy_dtype.inc_ref();  // The array takes it over.
    return StealOrRaise(PyArray_NewFromDescr(&PyArray_Type, descr, shape.rank(),
                                             shape.data(), nullptr, nullptr, 0,
                                             nullptr));
  };
  if (!IsLarge(descr, shape) ||
      StealOrRaise(PyDataMem_GetHandler()).ptr() != PyDataMem_DefaultHandler) {
    return make();
  }
  struct Aligning {
    Aligning() { StealOrRaise(PyDataMem_SetHandler(AlignedHandler())); }
    ~Aligning() { Py_XDECREF(PyDataMem_SetHandler(nullptr)); }
  } aligning;
  return make();
}

}  // namespace axial::python
