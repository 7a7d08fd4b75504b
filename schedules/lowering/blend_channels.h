// Puts pixels of three narrow channels together, or takes them apart, in half
// the shuffles that LLVM finds. Three has no factor in common with the lanes of
// a 16-byte block, so in three blocks of pixels each channel has every lane
// just once: blends sort the channels, and one shuffle orders each.
#ifndef AXIAL_SCHEDULES_LOWERING_BLEND_CHANNELS_H_
#define AXIAL_SCHEDULES_LOWERING_BLEND_CHANNELS_H_

#include <cstdint>
#include <vector>

#include "axial/ops/plan/cpu_table.h"
#include "axial/schedules/lowering/pass.h"

namespace axial::schedules {

class BlendChannels : public Pass {
 public:
  BlendChannels() : Pass("BlendChannels") {}

  // Narrower registers have no blend, or a store that interleaves.
  static bool Pays(Type type, int channels, const internal::IsaFacts& isa) {
    return channels == kChannels && type.bytes() < 4 &&
           isa.register_bytes > kBlockBytes;
  }

 private:
  using Shuffle = Internal::Shuffle;
  using Tables = std::vector<std::vector<int>>;
  using IRMutator::visit;

  static constexpr int kChannels = 3;

  // Masks that are made from it are unknown to LLVM, which would otherwise
  // repeat each shuffle in all three blends.
  static constexpr char kZero[] = "hidden_zero";

  Internal::Stmt visit(const Internal::ProducerConsumer* stage) override {
    if (has_zero_) return IRMutator::visit(stage);
    has_zero_ = true;
    const Internal::Stmt body = IRMutator::visit(stage);
    has_zero_ = false;
    return Internal::LetStmt::make(kZero, Pinned(0), body);
  }

  Expr visit(const Shuffle* shuffle) override {
    const std::vector<Expr>& vectors = shuffle->vectors;
    if (shuffle->is_interleave() && vectors.size() == kChannels) {
      NoteAction();
      return Interleave(vectors);
    }
    if (shuffle->is_slice() && shuffle->slice_stride() == kChannels &&
        vectors.size() == 1 &&
        vectors[0].type().lanes() == kChannels * shuffle->type.lanes()) {
      NoteAction();
      return ChannelOf(vectors[0], shuffle->slice_begin(), shuffle->type);
    }
    return IRMutator::visit(shuffle);
  }

  // The blocks of the pixels are dealt in turn to three vectors of `type`, the
  // thirds. These say where an element of the pixels then lies.
  static int ThirdOf(int element, Type type) {
    return element * type.bytes() / kBlockBytes % kChannels;
  }
  static int LaneOf(int element, Type type) {
    const int block = kBlockBytes / type.bytes();
    return element / (kChannels * block) * block + element % block;
  }

  static Expr Interleave(const std::vector<Expr>& channels) {
    const Type type = channels[0].type();
    Tables placed(kChannels, std::vector<int>(type.lanes()));
    std::vector<int> pixels;
    for (int element = 0; element < kChannels * type.lanes(); ++element) {
      const int lane = LaneOf(element, type);
      placed[element % kChannels][lane] = element / kChannels;
      pixels.push_back(ThirdOf(element, type) * type.lanes() + lane);
    }
    std::vector<Expr> thirds;
    for (int third = 0; third < kChannels; ++third) {
      Expr phases[kChannels];
      for (int phase = 0; phase < kChannels; ++phase) {
        const int channel = ChannelAt(third, phase, type);
        phases[phase] = Shuffle::make({channels[channel]}, placed[channel]);
      }
      thirds.push_back(Blend(phases));
    }
    return Shuffle::make(thirds, pixels);
  }

  static Expr ChannelOf(const Expr& pixels, int channel, Type type) {
    Tables thirds(kChannels, std::vector<int>(type.lanes()));
    std::vector<int> ordered;
    for (int element = 0; element < kChannels * type.lanes(); ++element) {
      const int lane = LaneOf(element, type);
      thirds[ThirdOf(element, type)][lane] = element;
      if (element % kChannels == channel) ordered.push_back(lane);
    }
    Expr phases[kChannels];
    for (int third = 0; third < kChannels; ++third) {
      for (int phase = 0; phase < kChannels; ++phase) {
        if (ChannelAt(third, phase, type) == channel)
          phases[phase] = Shuffle::make({pixels}, thirds[third]);
      }
    }
    return Shuffle::make({Blend(phases)}, ordered);
  }

  // A lane's phase is its place in its block, modulo 3.
  static int ChannelAt(int third, int phase, Type type) {
    return (third * kBlockBytes / type.bytes() + phase) % kChannels;
  }

  // Each lane from the vector for its phase.
  static Expr Blend(const Expr (&phases)[kChannels]) {
    const Type type = phases[0].type();
    const Type bytes = UInt(8, type.lanes() * type.bytes());
    Expr blend = reinterpret(bytes, phases[0]);
    for (int phase = 1; phase < kChannels; ++phase) {
      blend = select(BytesInPhase(type, phase),
                     reinterpret(bytes, phases[phase]), blend);
    }
    return reinterpret(type, blend);
  }

  static Expr BytesInPhase(Type type, int phase) {
    const int bytes = type.lanes() * type.bytes();
    std::vector<Expr> signs;
    for (int i = 0; i < bytes; ++i) {
      const bool is_in = i % kBlockBytes / type.bytes() % kChannels == phase;
      signs.push_back(Internal::make_const(Int(8), is_in ? -1 : 0));
    }
    const Expr zero = cast<int8_t>(Internal::Variable::make(Int(32), kZero));
    return Shuffle::make_concat(signs) +
               Internal::Broadcast::make(zero, bytes) <
           0;
  }

  bool has_zero_ = false;
};

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_LOWERING_BLEND_CHANNELS_H_
