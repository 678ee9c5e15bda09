// A vector that holds its first few elements in place, so that ordinary commands allocate nothing.
#pragma once
#include <cstddef>
#include <utility>

#include <oclpp/detail/light_std.hpp>

namespace oclpp::detail {

template <class T, std::size_t InPlace>
class SmallVector {
public:
    SmallVector() noexcept {}  // NOLINT(modernize-use-equals-default): the union would delete it.
    SmallVector(const SmallVector& other) : SmallVector() {
        reserve(other.size_);
        for (const T& element : other) push_back(element);
    }
    SmallVector(SmallVector&& other) noexcept {
        if (!other.empty()) take(other);
    }
    SmallVector& operator=(SmallVector other) noexcept {
        release();
        take(other);
        return *this;
    }
    ~SmallVector() {
        if (size_ != 0 || capacity_ != InPlace) release();
    }

    T* data() noexcept { return data_; }
    const T* data() const noexcept { return data_; }
    T* begin() noexcept { return data_; }
    const T* begin() const noexcept { return data_; }
    T* end() noexcept { return data_ + size_; }
    const T* end() const noexcept { return data_ + size_; }
    T& operator[](std::size_t index) noexcept { return data_[index]; }
    const T& operator[](std::size_t index) const noexcept { return data_[index]; }
    std::size_t size() const noexcept { return size_; }
    bool empty() const noexcept { return size_ == 0; }

    void push_back(T element) { emplace_back(std::move(element)); }
    /// `parts` must not refer to its own elements.
    template <class... Parts>
    void emplace_back(Parts&&... parts) {
        if (size_ == capacity_) [[unlikely]]
            reserve(2 * capacity_);
        ::new (data_ + size_) T{std::forward<Parts>(parts)...};
        ++size_;
    }

    void resize(std::size_t size) {
        reserve(size);
        while (size_ < size) ::new (data_ + size_++) T();
        while (size_ > size) data_[--size_].~T();
    }

private:
    static void relocate(T* from, std::size_t count, T* to) noexcept {
        for (std::size_t i = 0; i < count; ++i) {
            ::new (to + i) T(std::move(from[i]));
            from[i].~T();
        }
    }

    void reserve(std::size_t capacity) {
        if (capacity <= capacity_) return;
        T* const grown = std::allocator<T>().allocate(capacity);
        relocate(data_, size_, grown);
        if (data_ != in_place_) std::allocator<T>().deallocate(data_, capacity_);
        data_ = grown;
        capacity_ = capacity;
    }

    void release() noexcept {
        for (T& element : *this) element.~T();
        if (data_ != in_place_) std::allocator<T>().deallocate(data_, capacity_);
        data_ = in_place_;
        size_ = 0;
        capacity_ = InPlace;
    }

    void take(SmallVector& other) noexcept {
        if (other.data_ == other.in_place_) {
            size_ = std::exchange(other.size_, 0);
            relocate(other.data_, size_, data_);
        } else {
            data_ = std::exchange(other.data_, other.in_place_);
            size_ = std::exchange(other.size_, 0);
            capacity_ = std::exchange(other.capacity_, InPlace);
        }
    }

    union {
        T in_place_[InPlace];
    };
    T* data_ = in_place_;
    std::size_t size_ = 0;
    std::size_t capacity_ = InPlace;
};

}  // namespace oclpp::detail
