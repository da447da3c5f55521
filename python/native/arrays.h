// The library's bulk values cross to Python as NumPy arrays. A result is handed over, not copied.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <array>
#include <cstring>
#include <memory>
#include <vector>

#include "ludovec/entities.h"
#include "ludovec/matrix.h"
#include "ludovec/scene.h"

namespace ludovec::python {

namespace nb = nanobind;

template <typename Scalar, nb::ssize_t... Shape>
using Array = nb::ndarray<nb::numpy, Scalar, nb::shape<Shape...>, nb::c_contig, nb::device::cpu>;

/// An array that owns `values`, whose items it views as `Result`'s scalars.
template <typename Result, typename Item>
Result adopt(std::vector<Item> values, std::initializer_list<std::size_t> shape) {
  auto owned = std::make_unique<std::vector<Item>>(std::move(values));
  owned->reserve(1);  // NumPy wants an address even for no items.
  auto* data = reinterpret_cast<typename Result::Scalar*>(owned->data());
  const nb::capsule owner(
      owned.get(), [](void* vector) noexcept { delete static_cast<std::vector<Item>*>(vector); });
  std::ignore = owned.release();
  return Result(data, shape, owner);
}

template <typename Item, typename Source>
std::vector<Item> copy_items(const Source& array) {
  std::vector<Item> items(array.nbytes() / sizeof(Item));
  if (!items.empty()) std::memcpy(static_cast<void*>(items.data()), array.data(), array.nbytes());
  return items;
}

/// How a value of type T is written as an array of `Scalar` and `Shape`, and read back.
template <typename T>
struct ArrayForm;

template <typename Scalar, nb::ssize_t... Shape>
struct FormOf {
  using Out = Array<Scalar, Shape...>;
  using In = Array<const Scalar, Shape...>;
};

template <>
struct ArrayForm<Matrix> : FormOf<float, -1, -1> {
  static Out write(Matrix m) { return adopt<Out>(std::move(m.values), {m.rows, m.columns}); }
  static Matrix read(const In& array) {
    Matrix m;
    m.rows = array.shape(0);
    m.columns = array.shape(1);
    m.values.assign(array.data(), array.data() + array.size());
    return m;
  }
};

template <>
struct ArrayForm<std::vector<float>> : FormOf<float, -1> {
  static Out write(std::vector<float> values) {
    const std::size_t size = values.size();
    return adopt<Out>(std::move(values), {size});
  }
  static std::vector<float> read(const In& a) { return {a.data(), a.data() + a.size()}; }
};

template <>
struct ArrayForm<Image> : FormOf<std::uint8_t, -1, -1, 4> {
  static Out write(Image image) {
    return adopt<Out>(std::move(image.pixels),
                      {std::size_t(image.height), std::size_t(image.width), 4});
  }
  static Image read(const In& array) {
    Image image;
    image.height = static_cast<int>(array.shape(0));
    image.width = static_cast<int>(array.shape(1));
    image.pixels = copy_items<Colour>(array);
    return image;
  }
};

template <>
struct ArrayForm<std::vector<EntityRow>> : FormOf<std::int32_t, -1, 8> {
  static_assert(sizeof(EntityRow) == 8 * sizeof(std::int32_t));
  static Out write(std::vector<EntityRow> rows) {
    const std::size_t count = rows.size();
    return adopt<Out>(std::move(rows), {count, 8});
  }
  static std::vector<EntityRow> read(const In& array) { return copy_items<EntityRow>(array); }
};

template <>
struct ArrayForm<std::vector<Sighting>> : FormOf<std::int32_t, -1, 8> {
  using Wide = std::array<std::int32_t, 8>;
  static Out write(const std::vector<Sighting>& rows) {
    std::vector<Wide> wide;
    wide.reserve(rows.size());
    for (const Sighting& s : rows)
      wide.push_back({s.frame, s.id, s.cls, s.x, s.y, s.w, s.h, s.sprite});
    return adopt<Out>(std::move(wide), {rows.size(), 8});
  }
  static std::vector<Sighting> read(const In& array) {
    std::vector<Sighting> rows;
    for (const auto& [frame, id, cls, x, y, w, h, sprite] : copy_items<Wide>(array)) {
      rows.push_back(
          {frame, id, static_cast<std::int16_t>(cls), static_cast<std::int16_t>(sprite)});
      rows.back().set_box({x, y, w, h});
    }
    return rows;
  }
};

}  // namespace ludovec::python

namespace nanobind::detail {

template <typename T>
struct ArrayCaster {
  using Form = ludovec::python::ArrayForm<T>;
  using OutCaster = make_caster<typename Form::Out>;
  NB_TYPE_CASTER(T, OutCaster::Name)

  bool from_python(handle source, std::uint32_t flags, cleanup_list* cleanup) noexcept {
    make_caster<typename Form::In> array;
    if (!array.from_python(source, flags, cleanup)) return false;
    value = Form::read(array.value);
    return true;
  }

  template <typename Result>
  requires(!std::is_pointer_v<std::remove_reference_t<Result>>) static handle
      from_cpp(Result&& result, rv_policy, cleanup_list* cleanup) noexcept {
    try {
      const auto array = Form::write(std::forward<Result>(result));
      return OutCaster::from_cpp(array, rv_policy::reference, cleanup);
    } catch (const std::exception&) {
      return PyErr_NoMemory();
    }
  }
};

template <>
struct type_caster<ludovec::Matrix> : ArrayCaster<ludovec::Matrix> {};
template <>
struct type_caster<ludovec::Image> : ArrayCaster<ludovec::Image> {};
template <>
struct type_caster<std::vector<float>> : ArrayCaster<std::vector<float>> {};
template <>
struct type_caster<std::vector<ludovec::EntityRow>> : ArrayCaster<std::vector<ludovec::EntityRow>> {
};
template <>
struct type_caster<std::vector<ludovec::Sighting>> : ArrayCaster<std::vector<ludovec::Sighting>> {};

}  // namespace nanobind::detail
