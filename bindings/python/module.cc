#include "axial/bindings/python/module.h"

#include <nanobind/nanobind.h>

#include <string_view>
#include <vector>

#define AXIAL_DEFINE_NUMPY_API
#include "axial/bindings/python/errors.h"
#include "axial/bindings/python/numpy_api.h"
#include "axial/ops/version.h"
#include "axial/runtime/isa.h"
#include "axial/runtime/observer.h"

namespace {

// For the benchmark: the strategies of the ops that `run` calls on this thread.
nanobind::list Strategies(const nanobind::callable& run) {
  using axial::internal::KernelFunction;
  static thread_local std::vector<std::string_view>* names = nullptr;
  // Static, since another thread's op may still be about to call it.
  static struct Recorder final : axial::internal::Observer {
    void SeeStrategy(std::string_view name) override {
      if (names != nullptr) names->push_back(name);
    }
    KernelFunction SeeKernel(const char* /*name*/,
                             KernelFunction tuned) override {
      return tuned;
    }
  } recorder;
  struct Recording {
    Recording() {
      names = &seen;
      axial::internal::current_observer = &recorder;
    }
    ~Recording() {
      axial::internal::current_observer = nullptr;
      names = nullptr;
    }
    std::vector<std::string_view> seen;
  } recording;
  run();
  nanobind::list list;
  for (const std::string_view name : recording.seen)
    list.append(axial::python::ToStr(name));
  return list;
}

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): nanobind's signature.
NB_MODULE(_core, module) {
  if (PyArray_ImportNumPyAPI() < 0) throw nanobind::python_error();
  module.attr("version") = AXIAL_VERSION;
  module.def("isa", [] { return axial::python::ToStr(axial::IsaName()); });
  module.def("strategies", Strategies);
  axial::python::DefinePlanKeeper(module);
  axial::python::DefineScans(module);
  axial::python::DefineReductions(module);
  axial::python::DefineNumpyReductions(module);
  axial::python::DefineSelection(module);
  axial::python::DefineCopies(module);
  axial::python::DefineIndexing(module);
  axial::python::DefineNormalize(module);
  axial::python::DefineViewOps(module);
  axial::python::DefineDialects(module);
  axial::python::DefineRun(module);
  axial::python::DefineGraph(module);
}
