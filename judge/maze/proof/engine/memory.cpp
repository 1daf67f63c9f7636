#include "judge/maze/proof/engine/memory.h"

#include <algorithm>
#include <cassert>
#include <set>

#include "judge/maze/proof/engine/outcome.h"

namespace tempter::prover {
namespace {

constexpr int kSlotShift = 32;
constexpr int kSerialShift = 46;
constexpr int kRegionShift = 59;
constexpr std::int64_t kOffsetBias = 1 << (Address::kOffsetBits - 1);
constexpr int kByteBits = 8;

bool is_zero(const Byte& byte) { return byte.symbol == 0 && byte.bits == 0; }

bool are_alike(const Byte& one, const Byte& other) {
  return one == other || (is_zero(one) && is_zero(other) &&
                          (one.content == Content::Raw || other.content == Content::Raw) &&
                          one.content <= Content::Integer && other.content <= Content::Integer);
}

}  // namespace

Address Address::of(std::uint64_t pointer) {
  return {{static_cast<Region>(pointer >> kRegionShift & 7),
           static_cast<std::uint32_t>(pointer >> kSlotShift) % ObjectId::kMostSlots,
           static_cast<std::uint32_t>(pointer >> kSerialShift) % ObjectId::kMostSerials},
          static_cast<std::int64_t>(pointer & 0xFFFF'FFFF) - kOffsetBias,
          (pointer >> kOutsideBit & 1) != 0};
}

Value Address::pointer() const {
  const std::int64_t upper = std::int64_t{object.slot} << kSlotShift |
                             std::int64_t{object.serial} << kSerialShift |
                             static_cast<std::int64_t>(object.region) << kRegionShift |
                             std::int64_t{is_outside} << kOutsideBit;
  return {upper + offset + kOffsetBias, kWidestWord};
}

bool is_lost_block(Value pointer, std::uint32_t lasting_blocks) {
  const ObjectId object = Address::of(pointer.bits()).object;
  return pointer.is_number() && object.region == Region::Heap && object.slot >= lasting_blocks;
}

Value without_pointer_to(ObjectId target, Value pointer) {
  Bdd leads_there;
  for (const auto& [address, when] : pointer.cases(Bdd(true)))
    leads_there |= Address::of(address.bits()).object == target ? when : Bdd();
  return leads_there.never() ? pointer : pointer.any_where(leads_there);
}

Byte Byte::of(Value value, int index, Content content) {
  return {value.symbol(), static_cast<std::uint8_t>(value.bits() >> (kByteBits * index)),
          static_cast<std::uint8_t>(index), static_cast<std::uint8_t>(value.width() / kByteBits),
          content};
}

Value Byte::value() const {
  if (symbol == 0) return {bits, kByteBits};
  return Value::from_symbol(symbol, kByteBits * size).part(kByteBits * index, kByteBits);
}

const Object::Page* Object::page(std::int64_t number) const {
  const auto found = std::ranges::lower_bound(pages_, number, {}, &Pages::value_type::first);
  return found != pages_.end() && found->first == number ? found->second.get() : nullptr;
}

Byte Object::byte(std::int64_t offset) const {
  assert(holds(offset, 1));
  const Page* bytes = page(offset / kPageBytes);
  return bytes != nullptr ? (*bytes)[offset % kPageBytes] : filling_;
}

void Object::set_byte(std::int64_t offset, Byte byte) {
  assert(holds(offset, 1));
  may_hold_pointers_ = may_hold_pointers_ || byte.content == Content::Pointer;
  const std::int64_t number = offset / kPageBytes;
  auto place = std::ranges::lower_bound(pages_, number, {}, &Pages::value_type::first);
  if (place == pages_.end() || place->first != number) {
    if (byte == filling_) return;
    spend_work(kPageBytes);
    place = pages_.emplace(place, number, std::make_shared<Page>());
    place->second->fill(filling_);
  }
  if ((*place->second)[offset % kPageBytes] == byte) return;
  if (place->second.use_count() > 1) place->second = std::make_shared<Page>(*place->second);
  (*place->second)[offset % kPageBytes] = byte;
}

bool Object::holds_whole(std::int64_t offset, int size, Content content) const {
  bool is_in_place = true;
  bool is_blank = true;
  for (int index = 0; index < size; ++index) {
    const Byte each = byte(offset + index);
    is_in_place =
        is_in_place && each.content == content && each.index == index && each.size == size;
    is_blank = is_blank && is_zero(each) && !is_opaque(each.content);
  }
  return is_in_place || is_blank;
}

Value Object::read(std::int64_t offset, int size) const {
  const Byte first = byte(offset);
  std::uint64_t bits = 0;
  bool is_one_value = true;
  for (int index = 0; index < size && is_one_value; ++index) {
    const Byte each = index == 0 ? first : byte(offset + index);
    bits |= std::uint64_t{each.bits} << (kByteBits * index);
    is_one_value = each.symbol == first.symbol &&
                   (each.symbol == 0 || (each.index == index && each.size == size));
  }
  if (is_one_value) {
    return first.symbol == 0 ? Value(static_cast<std::int64_t>(bits), kByteBits * size)
                             : Value::from_symbol(first.symbol, kByteBits * size);
  }
  Word whole{kByteBits * size};
  for (int index = 0; index < size; ++index) {
    const Byte each = byte(offset + index);
    const Word from = each.symbol == 0
                          ? each.value().word()
                          : Value::from_symbol(each.symbol, kByteBits * each.size).word();
    std::copy_n(from.bits.begin() + (each.symbol == 0 ? 0 : kByteBits * each.index), kByteBits,
                whole.bits.begin() + kByteBits * index);
    whole.any |= from.any;
    whole.unset |= from.unset;
  }
  return Value(whole);
}

void Object::write(std::int64_t offset, Value value, Content content) {
  assert(value.width() % kByteBits == 0);
  for (int index = 0; index < value.width() / kByteBits; ++index)
    set_byte(offset + index, Byte::of(value, index, content));
}

void Object::fill(Value each_byte) {
  filling_ = Byte::of(each_byte);
  pages_.clear();
}

bool Object::outlives_a_case(std::uint32_t lasting_blocks) const {
  const auto lasts = [](const Byte& each) { return Value::outlives_a_restart(each.symbol); };
  const auto is_lasting_page = [&](const auto& page) {
    return std::ranges::all_of(*page.second, lasts);
  };
  const auto is_lost = [&](const auto& held) { return is_lost_block(held.second, lasting_blocks); };
  return lasts(filling_) && std::ranges::all_of(pages_, is_lasting_page) &&
         std::ranges::none_of(pointers(), is_lost);
}

std::vector<std::pair<std::int64_t, Value>> Object::pointers() const {
  constexpr int kPointerBytes = kWidestWord / kByteBits;
  std::vector<std::pair<std::int64_t, Value>> all;
  if (!may_hold_pointers_) return all;
  for (const auto& [number, bytes] : pages_) {
    for (std::int64_t index = 0; index < kPageBytes; ++index) {
      const std::int64_t offset = number * kPageBytes + index;
      if ((*bytes)[index].content == Content::Pointer && (*bytes)[index].index == 0 &&
          holds(offset, kPointerBytes))
        all.emplace_back(offset, read(offset, kPointerBytes));
    }
  }
  return all;
}

std::vector<std::int64_t> Object::offsets_that_differ_from(const Object& other) const {
  assert(size_ == other.size_);
  std::set<std::int64_t> numbers;
  for (const auto& [number, bytes] : pages_) {
    if (other.page(number) != bytes.get()) numbers.insert(number);
  }
  for (const auto& [number, bytes] : other.pages_) {
    if (page(number) == nullptr) numbers.insert(number);
  }
  for (std::int64_t number = 0; filling_ != other.filling_ && number * kPageBytes < size_;
       ++number) {
    spend_work(kPageBytes);
    numbers.insert(number);
  }
  std::vector<std::int64_t> offsets;
  for (const std::int64_t number : numbers) {
    for (std::int64_t offset = number * kPageBytes;
         offset < std::min(size_, (number + 1) * kPageBytes); ++offset) {
      if (!are_alike(byte(offset), other.byte(offset))) offsets.push_back(offset);
    }
  }
  return offsets;
}

void Object::merge(Bdd condition, const Object& other) {
  const Object before = *this;
  std::int64_t done = 0;
  for (const std::int64_t offset : offsets_that_differ_from(other)) {
    if (offset < done) continue;
    // The wider of the two values that have this byte is merged as a whole.
    const Byte own = before.byte(offset);
    const Byte wider = std::max(own, other.byte(offset), [](const Byte& one, const Byte& two) {
      return std::pair(one.size, one.content) < std::pair(two.size, two.content);
    });
    const bool is_whole = offset - wider.index >= done && holds(offset - wider.index, wider.size);
    const std::int64_t first = is_whole ? offset - wider.index : offset;
    const int size = is_whole ? wider.size : 1;
    const auto side = [&](const Object& object) {
      const Value value = object.read(first, size);
      bool has_opaque = is_opaque(wider.content);
      for (int index = 0; index < size; ++index)
        has_opaque = has_opaque || is_opaque(object.byte(first + index).content);
      if (has_opaque && !value.where_any().always() &&
          !object.holds_whole(first, size, wider.content))
        return Value::any(value.width());
      return value;
    };
    write(first, choose(condition, side(other), side(before)), wider.content);
    done = first + size;
  }
}

const Object* Memory::find(ObjectId id) const {
  const Slots& slots = slots_of(id.region);
  const Object* object = id.slot < slots.size() ? slots[id.slot].get() : nullptr;
  return object != nullptr && object->facts().serial == id.serial ? object : nullptr;
}

Object& Memory::change(ObjectId id) {
  assert(find(id) != nullptr);
  std::shared_ptr<Object>& object = slots_of(id.region)[id.slot];
  if (object.use_count() > 1) object = std::make_shared<Object>(*object);
  return *object;
}

ObjectId Memory::add(Region region, Object object) {
  const ObjectId id{region, slot_count(region), object.facts().serial};
  if (id.slot == ObjectId::kMostSlots || object.size() < 0 ||
      object.size() > Address::kLargestObject)
    throw Refusal{{ReasonKind::Unsupported, "a very large amount of memory"}};
  slots_of(region).push_back(std::make_shared<Object>(std::move(object)));
  return id;
}

void Memory::put(ObjectId id, Object object) {
  slots_of(id.region).at(id.slot) = std::make_shared<Object>(std::move(object));
}

void Memory::forget_pointers_to(ObjectId target) {
  for (const ObjectId id : living()) {
    for (const auto& [offset, pointer] : find(id)->pointers()) {
      const Value left = without_pointer_to(target, pointer);
      if (left != pointer) change(id).write(offset, left, Content::Pointer);
    }
  }
}

std::vector<ObjectId> Memory::living() const {
  std::vector<ObjectId> ids;
  for (const Region region : {Region::Global, Region::Stack, Region::Heap}) {
    for (std::uint32_t slot = 0; slot < slot_count(region); ++slot) {
      if (const auto& object = slots_of(region)[slot])
        ids.push_back({region, slot, object->facts().serial});
    }
  }
  return ids;
}

bool Memory::has_the_blocks_of(const Memory& other) const {
  const auto lives = [](const std::shared_ptr<Object>& object) { return object != nullptr; };
  return std::ranges::equal(slots_of(Region::Heap), other.slots_of(Region::Heap), {}, lives, lives);
}

std::size_t Memory::bytes_that_differ_from(const Memory& other) const {
  std::size_t count = 0;
  for (std::size_t region = 0; region < regions_.size(); ++region) {
    const Slots& mine = regions_[region];
    const Slots& theirs = other.regions_[region];
    for (std::size_t slot = 0; slot < std::min(mine.size(), theirs.size()); ++slot) {
      if (mine[slot] != theirs[slot] && mine[slot] && theirs[slot] &&
          !mine[slot]->facts().is_scalar && mine[slot]->size() == theirs[slot]->size())
        count += mine[slot]->offsets_that_differ_from(*theirs[slot]).size();
    }
  }
  return count;
}

void Memory::merge(Bdd condition, const Memory& other) {
  for (const Region region : {Region::Global, Region::Stack, Region::Heap}) {
    Slots& slots = slots_of(region);
    const Slots& others = other.slots_of(region);
    // A slot that either state has used is not given out again, as a pointer to it may be left.
    slots.resize(std::max(slots.size(), others.size()));
    for (std::uint32_t slot = 0; slot < slots.size(); ++slot) {
      const std::shared_ptr<Object>& theirs = slot < others.size() ? others[slot] : nullptr;
      if (slots[slot] == theirs) continue;
      if (slots[slot] && theirs && slots[slot]->size() == theirs->size() &&
          &slots[slot]->facts() == &theirs->facts()) {
        change({region, slot, theirs->facts().serial}).merge(condition, *theirs);
      } else {
        slots[slot].reset();
      }
    }
  }
}

}  // namespace tempter::prover
