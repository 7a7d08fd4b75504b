#include "axial/generators/kernel.h"

#include <algorithm>
#include <exception>
#include <iostream>
#include <map>
#include <set>
#include <stdexcept>
#include <string>

#include "axial/schedules/lowering/choose_minima.h"
#include "axial/schedules/lowering/halves.h"
#include "axial/schedules/lowering/intrinsics.h"
#include "axial/schedules/lowering/keep.h"
#include "axial/schedules/lowering/multiply_add.h"
#include "axial/schedules/plain.h"

namespace axial::generators {
namespace {

using internal::IsaFacts;
using Functions = std::map<std::string, Internal::Function>;

void PromiseStrides(OutputImageParam buffer, int dense_dim) {
  for (int i = 0; i < buffer.dimensions(); ++i) {
    buffer.dim(i).set_stride(i == dense_dim ? Expr(1) : Expr());
  }
}

Type TypeNamed(const std::string& name) {
  if (name == "bool") return Bool();
  if (Internal::starts_with(name, "float8_")) return UInt(8);
  const std::map<std::string, halide_type_code_t> codes = {
      {"int", halide_type_int},
      {"uint", halide_type_uint},
      {"float", halide_type_float},
      {"bfloat", halide_type_bfloat}};
  const size_t digits = name.find_first_of("123456789");
  return {codes.at(name.substr(0, digits)), std::stoi(name.substr(digits)), 1};
}

const IsaFacts& IsaNamed(const std::string& name) {
  for (const IsaFacts& isa : internal::kIsas) {
    if (isa.name == name) return isa;
  }
  throw std::runtime_error("ops/plan/cpu_table.h has no row for " + name);
}

Functions FunctionsOf(const Kernel& kernel) {
  Functions all;
  for (const Func& result : kernel.results)
    all.merge(Internal::find_transitive_calls(result.function()));
  return all;
}

// The names of all that some functions call.
class Calls : public Internal::IRGraphVisitor {
 public:
  explicit Calls(const Functions& functions) {
    for (const auto& [name, function] : functions) function.accept(this);
  }

  template <typename Lowering>
  bool Need() const {
    return std::any_of(names_.begin(), names_.end(), Lowering::Takes);
  }

 private:
  using IRGraphVisitor::visit;

  void visit(const Internal::Call* call) override {
    names_.insert(call->name);
    IRGraphVisitor::visit(call);
  }

  std::set<std::string> names_;
};

// Returns the passes that the algorithm's opaque calls need, on any schedule.
schedules::Passes LowerOpaqueCalls(Functions& functions, const IsaFacts& isa) {
  if (Calls(functions).Need<schedules::ChooseMinima>()) {
    schedules::ChooseMinima choose(isa);
    for (auto& [name, function] : functions) function.mutate(&choose);
    choose.CheckActed();
  }
  const Calls calls(functions);
  schedules::Passes passes;
  if (calls.Need<schedules::LowerKeep>())
    passes.emplace_back(new schedules::LowerKeep);
  if (calls.Need<schedules::LowerIntrinsics>())
    passes.emplace_back(new schedules::LowerIntrinsics(isa));
  if (calls.Need<schedules::LowerHalves>())
    passes.emplace_back(new schedules::LowerHalves(isa));
  if (calls.Need<schedules::LowerMultiplyAdd>())
    passes.emplace_back(new schedules::LowerMultiplyAdd(isa));
  return passes;
}

Module Compile(const Kernel& kernel, const std::string& symbol,
               const std::string& isa_name, const Target& target) {
  const bool plain = isa_name == "plain";
  const IsaFacts& isa = IsaNamed(plain ? "baseline" : isa_name);
  Functions functions = FunctionsOf(kernel);
  schedules::Passes passes = LowerOpaqueCalls(functions, isa);
  if (!plain) {
    kernel.schedule(isa, passes);
  } else if (kernel.plain_schedule) {
    kernel.plain_schedule();
  } else {
    schedules::SchedulePlainly(functions);
  }
  Pipeline pipeline(kernel.results);
  for (const auto& pass : passes)
    pipeline.add_custom_lowering_pass(pass.get(), nullptr);
  Module module = pipeline.compile_to_module(kernel.arguments, symbol, target,
                                             LinkageType::ExternalPlusArgv);
  for (const auto& pass : passes) pass->CheckActed();
  return module;
}

}  // namespace

void Promise(OutputImageParam buffer, int dense_dim) {
  PromiseStrides(buffer, dense_dim);
  for (int i = 0; i < buffer.dimensions(); ++i) buffer.dim(i).set_min(0);
}

void Promise(const Func& result, int dense_dim, int extent) {
  std::vector<OutputImageParam> buffers = result.output_buffers();
  for (const OutputImageParam& buffer : buffers)
    PromiseStrides(buffer, dense_dim);
  // The others have the bounds of the first.
  Promise(buffers.front(), dense_dim);
  buffers.front().dim(0).set_extent(extent);
}

int EmitKernels(int argc, char** argv, Kernel (*define)(const KernelSpec&)) {
  const std::string path = argv[1];
  std::string subject = path;
  try {
    const Target target(argv[3]);
    std::vector<Module> modules;
    for (char** entry = argv + 4; entry + 4 < argv + argc; entry += 5) {
      subject = entry[0];
      const KernelSpec spec = {
          entry[1], entry[2], TypeNamed(entry[3]), TypeNamed(entry[4]),
          entry[3], entry[4]};
      modules.push_back(Compile(define(spec), subject, argv[2], target));
    }
    subject = path;
    const std::string extension = path.substr(path.rfind('.'));
    const OutputFileType type = extension == ".s" ? OutputFileType::assembly
                                : extension == ".stmt" ? OutputFileType::stmt
                                                       : OutputFileType::object;
    Module all = link_modules("axial", modules);
    all.set_any_strict_float(true);  // Linking forgets it.
    all.compile({{type, path}});
    return 0;
  } catch (const Error& error) {
    std::cerr << subject << ": " << error.what() << '\n';
  } catch (const std::exception& error) {
    std::cerr << subject << ": " << error.what() << '\n';
  }
  return 1;
}

}  // namespace axial::generators
