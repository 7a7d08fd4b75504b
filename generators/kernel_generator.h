// The signature that all kernels share, and the main() that compiles them.
#ifndef AXIAL_GENERATORS_KERNEL_GENERATOR_H_
#define AXIAL_GENERATORS_KERNEL_GENERATOR_H_

#include <iostream>
#include <map>
#include <string>
#include <vector>

#include "axial/generators/halves.h"
#include "axial/generators/intrinsics.h"
#include "axial/generators/operands.h"

namespace axial::generators {

// No dimension is known to be dense.
inline constexpr int kAnyStrides = -1;

// States what the caller promises of a buffer, which no kernel checks.
inline void PromiseStrides(OutputImageParam buffer, int dense_dim) {
  for (int i = 0; i < buffer.dimensions(); ++i) {
    buffer.dim(i).set_stride(i == dense_dim ? Expr(1) : Expr());
  }
}

inline void Promise(OutputImageParam buffer, int dense_dim) {
  PromiseStrides(buffer, dense_dim);
  for (int i = 0; i < buffer.dimensions(); ++i) buffer.dim(i).set_min(0);
}

// Likewise for each buffer of a result whose dimension 0 has `extent`.
inline void Promise(const Func& result, int dense_dim, int extent) {
  std::vector<OutputImageParam> buffers = result.output_buffers();
  for (const OutputImageParam& buffer : buffers)
    PromiseStrides(buffer, dense_dim);
  // The others have the bounds of the first.
  Promise(buffers.front(), dense_dim);
  buffers.front().dim(0).set_extent(extent);
}

// A family implements `Func Build(const Operands&)`, which pairs an algorithm
// with the schedule for `form`.
template <typename Family>
class KernelGenerator : public Generator<Family> {
 public:
  GeneratorParam<std::string> algorithm{"algorithm", ""};
  GeneratorParam<std::string> form{"form", ""};
  GeneratorParam<std::string> from{"from", ""};
  GeneratorParam<std::string> to{"to", ""};

  GeneratorInput<Buffer<void, 4>> input{"input"};
  GeneratorInput<Buffer<void, 4>> side{"side"};
  GeneratorInput<uint64_t> flip{"flip"};
  GeneratorInput<double> constant{"constant"};
  GeneratorInput<int64_t> done{"done"};
  GeneratorInput<int32_t> phase{"phase"};
  GeneratorInput<int32_t> grain{"grain"};
  GeneratorInput<int64_t> origin{"origin"};
  GeneratorInput<bool> reversed{"reversed"};
  GeneratorInput<bool> last{"last"};
  GeneratorInput<bool> in_order{"in_order"};
  GeneratorInput<int64_t> read_ahead{"read_ahead"};
  GeneratorInput<int64_t> write_ahead{"write_ahead"};
  GeneratorOutput<Buffer<void, 4>> output{"output"};

  void configure() {
    input.set_type(StorageOf(TypeNamed(from)));
    side.set_type(form.value() == "table" ? Int(32)
                                          : StorageOf(TypeNamed(from)));
  }

  void generate() {
    std::vector<Expr> extents(4);
    for (int i = 0; i < 4; ++i) extents[i] = input.dim(i).extent();
    Promise(side, kAnyStrides);
    output = static_cast<Family*>(this)->Build(
        {algorithm, TypeNamed(from), TypeNamed(to), input, side, extents, flip,
         constant, done, phase, grain, origin, reversed, last,
         this->get_target().arch == Target::ARM});
    AddPass(new LowerIntrinsics(this->get_target()));
    AddPass(new LowerHalves(this->get_target()));
  }

 protected:
  // Takes ownership.
  void AddPass(Internal::IRMutator* pass) {
    this->get_pipeline().add_custom_lowering_pass(pass);
  }

 private:
  static Type TypeNamed(const std::string& name) {
    const std::map<std::string, halide_type_code_t> codes = {
        {"int", halide_type_int},
        {"uint", halide_type_uint},
        {"float", halide_type_float},
        {"bfloat", halide_type_bfloat}};
    const size_t digits = name.find_first_of("123456789");
    return {codes.at(name.substr(0, digits)), std::stoi(name.substr(digits)),
            1};
  }
};

// Writes several kernels into one object file, which Halide's own driver
// cannot. The arguments are OUTPUT TARGET (SYMBOL ALGORITHM FORM FROM TO)...
// An OUTPUT that ends in .s or .stmt gets assembly or Halide's statements.
template <typename Family>
int EmitKernels(int argc, char** argv) try {
  const std::string path = argv[1];
  const Target target(argv[2]);
  std::vector<Module> modules;
  for (int i = 3; i + 4 < argc; i += 5) {
    const Internal::AbstractGeneratorPtr generator =
        Family::create(GeneratorContext(target));
    int next = i;
    for (const char* name : {"algorithm", "form", "from", "to"}) {
      generator->set_generatorparam_value(name, argv[++next]);
    }
    Pipeline pipeline = generator->build_pipeline();
    std::vector<Argument> arguments;
    for (const auto& info : generator->arginfos()) {
      if (info.dir != Internal::ArgInfoDirection::Input) continue;
      const Parameter p = generator->input_parameter(info.name).front();
      arguments.emplace_back(
          p.name(),
          p.is_buffer() ? Argument::InputBuffer : Argument::InputScalar,
          p.type(), p.dimensions(), ArgumentEstimates());
    }
    modules.push_back(pipeline.compile_to_module(
        arguments, argv[i], target, LinkageType::ExternalPlusArgv));
  }
  const std::string extension = path.substr(path.rfind('.'));
  const OutputFileType type = extension == ".s"      ? OutputFileType::assembly
                              : extension == ".stmt" ? OutputFileType::stmt
                                                     : OutputFileType::object;
  Module all = link_modules("axial", modules);
  all.set_any_strict_float(true);  // Linking forgets it.
  all.compile({{type, path}});
  return 0;
} catch (const Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}

}  // namespace axial::generators

#endif  // AXIAL_GENERATORS_KERNEL_GENERATOR_H_
