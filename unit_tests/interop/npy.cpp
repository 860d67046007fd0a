// test_arrays.py checks the format against NumPy. These tests cover layouts, spaces and failures.
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <future>
#include <sstream>
#include <weft/npy.hpp>

#include "interop/memories.hpp"

namespace {

namespace fs = std::filesystem;
using Cube = weft::View<int***, weft::HostSpace>;
using Row = weft::View<short*, weft::HostSpace>;

/// A folder for one test.
struct Folder {
  std::string path = fs::temp_directory_path() / "weft-npy-XXXXXX";
  std::string file;

  Folder() {
    REQUIRE(mkdtemp(path.data()) != nullptr);
    file = path + "/a.npy";
  }
  Folder(const Folder&) = delete;
  ~Folder() { fs::remove_all(path); }

  std::ptrdiff_t entries() const { return std::distance(fs::directory_iterator(path), {}); }
  std::string read() const {
    std::ostringstream text;
    text << std::ifstream(file).rdbuf();
    return text.str();
  }
  const std::string& holding(const std::string& bytes) const {
    std::ofstream(file) << bytes;
    return file;
  }
};

/// A file of version 1 with this dictionary, and the little-endian shorts 1 and 2.
std::string file_with(const std::string& dictionary) {
  return std::string("\x93NUMPY\x01\0", 8) + static_cast<char>(dictionary.size() + 1) + '\0' +
         dictionary + std::string("\n\1\0\2\0", 5);
}
std::string file_with(const std::string& type, const std::string& shape) {
  return file_with("{'descr': " + type + ", 'fortran_order': False, 'shape': " + shape + "}");
}

Cube noisy(int a, int b, int c) {
  Cube cube("cube", a, b, c);
  for (std::size_t n = 0; n < cube.size(); ++n) cube.data()[n] = static_cast<int>(test::noise(n));
  return cube;
}

template <class V>
bool holds(const V& view, const Cube& expected) {
  const Cube copy("copy", view.extent(0), view.extent(1), view.extent(2));
  weft::deep_copy(copy, view);
  return std::equal(copy.data(), copy.data() + copy.size(), expected.data(),
                    expected.data() + expected.size());
}

}  // namespace

TEST_CASE("a strided View in any memory goes through a .npy file in pieces of any size", "[npy]") {
  const Folder folder;
  const Cube expected = noisy(3, 5, 7);
  test::in_all_memories([&]<class Space>(Space) {
    const weft::View<int***, weft::LayoutLeft, Space> whole("whole", 4, 5, 14);
    const auto part = weft::subview(whole, std::pair(1, 4), weft::ALL, weft::Slice{0, 14, 2});
    auto info = weft::detail::info_of(part);
    const auto prepare = [](void* given, const std::string&, const weft::PhysicalLayout&) {
      return *static_cast<weft::detail::ViewInfo*>(given);
    };
    for (const std::size_t piece : {1, 8, 60, 288, 4096}) {
      for (const int choice : {0, 1, 2, 3}) {
        INFO(Space::name() << ", pieces of " << piece << " bytes, choice " << choice);
        weft::deep_copy(part, expected);
        const std::endian order = choice / 2 == 0 ? std::endian::little : std::endian::big;
        weft::detail::write_npy(folder.file, info, weft::element_type_of<int>,
                                {choice % 2 == 0, order}, piece);
        CHECK(holds(weft::load_npy<Cube>(folder.file), expected));

        weft::deep_copy(whole, -1);
        weft::detail::read_npy(
            folder.file,
            {weft::element_type_of<int>, weft::detail::type_of_view<Cube>, &info, prepare}, piece);
        CHECK(holds(part, expected));
        const auto all = test::on_host(whole);
        CHECK(std::count(all.data(), all.data() + all.size(), -1) == 4 * 5 * 14 - 3 * 5 * 7);
      }
    }
    CHECK(holds(weft::load_npy<weft::View<const int** [7], Space>>(folder.file), expected));
  });
}

TEST_CASE("a .npy file takes the View's order, and a LayoutStride View the file's", "[npy]") {
  const Folder folder;
  const Cube cube = noisy(2, 3, 4);
  weft::save_npy(folder.file, cube);
  CHECK(weft::npy_header(folder.file).layout.layout_type == weft::LayoutType::Right);
  weft::save_npy(folder.file, weft::permute<2, 1, 0>(cube));
  const weft::NpyHeader header = weft::npy_header(folder.file);
  CHECK(to_string(header.layout) == "Left 4 x 3 x 2, strides 1, 4, 12, 4-byte elements");
  CHECK(to_string(header.type) == "int32");
  const auto strided =
      weft::load_npy<weft::View<int***, weft::LayoutStride, weft::HostSpace>>(folder.file);
  CHECK(strided.stride(2) == 12);
  CHECK(strided.label() == folder.file);
  CHECK(holds(weft::permute<2, 1, 0>(strided), cube));
}

TEST_CASE("headers of other writers are read", "[npy]") {
  const Folder folder;
  const std::string plain = file_with("'<i2'", "(2,)");
  for (const std::string& bytes :
       {file_with(R"({"shape":(2,),"fortran_order":True,"descr":"<i2"})"),
        file_with("{u'descr': u'<i2', u'fortran_order': False, u'shape': (2L,), }  "),
        file_with("'int16'", "( 2 )"), file_with("'<h'", "(2,)"), plain + plain}) {
    INFO(bytes);
    CHECK(test::to_vector(weft::load_npy<Row>(folder.holding(bytes))) == std::vector<short>{1, 2});
  }
}

TEST_CASE("a damaged or mismatched file names the cause, and changes nothing", "[npy]") {
  const Folder folder;
  const Row row("row", 2);
  const std::string good = file_with("'<i2'", "(2,)");
  const auto refuses = [&](const std::string& bytes, const char* cause) {
    CHECK_ERROR(weft::load_npy(folder.holding(bytes), row), "load_npy", "a.npy'", cause);
  };
  for (std::size_t length = 1; length < good.size(); ++length)
    refuses(good.substr(0, length), "is truncated");
  refuses(good.substr(0, good.size() - 1), "3 bytes of data, but its shape (2,) of int16 needs 4");
  refuses(good + '\n', "is longer than its header says");
  refuses("", "is empty");
  refuses("1,2\n", "is not a .npy file");
  refuses("PK\3\4", ".npz");
  refuses(std::string(good).replace(6, 1, "\4"), "version 4.0");
  refuses(std::string(good).replace(6, 1, "\2"), "it claims");
  refuses(std::string(good).insert(good.size() - 5, "\r"), "copied as text");
  refuses(file_with("{'descr': '<i2', 'shape': (2,)}"), "lacks the key 'fortran_order'");
  refuses(file_with("{'descr': '<i2' 'shape': (2,)}"), "expected a comma or } at character 17");
  refuses(file_with("{'dtype': '<i2'}"), "unknown key 'dtype'");
  refuses(file_with("'<i2'", "(-2,)"), "expected an extent");
  refuses(file_with("'<i2'", "(4294967296, 4294967296)"), "overflows");
  refuses(file_with("'<i2'", "(1,1,1,1,1,1,1,1,2)"), "more than the 8 axes");
  refuses(file_with("'|O'", "(2,)"), "pickled");
  refuses(file_with("'<U1'", "(1,)"), "dtype '<U1'");
  refuses(file_with("[('x', '<i2')]", "(2,)"), "records");
  refuses(file_with("'<u2'", "(2,)"), "holds uint16, but the View holds int16");
  refuses(file_with("'<i2'", "(1, 2)"), "has rank 2");
  CHECK(test::to_vector(row) == std::vector<short>{0, 0});

  folder.holding(good);
  CHECK_ERROR(weft::load_npy(folder.file, Row("long", 3)), "'long' has 3", "a.npy' has 2");
  using Any = weft::DynRankView<short, weft::HostSpace>;
  CHECK_ERROR(weft::load_npy(folder.file, Any("column", 2, 1)), "has rank 1", "View has rank 2");
  using Three = weft::View<short[3], weft::HostSpace>;
  CHECK_ERROR(weft::load_npy<Three>(folder.file), "a.npy", "axis 0 at 3, but got 2");
  CHECK_ERROR(weft::save_npy(folder.file, Three()), "has no memory");
  CHECK_ERROR(weft::save_npy(folder.file, row, {.version = 4}), "1, 2 or 3");
  CHECK_ERROR(weft::load_npy<Row>(folder.path + "/none"), "none' cannot be opened: No such file");
  CHECK_ERROR(weft::load_npy<Row>(folder.path), "Is a directory");
  CHECK_ERROR(weft::save_npy(folder.path, row), "Is a directory");
  CHECK_ERROR(weft::save_npy(folder.path + "/none/a.npy", row), "its folder: No such file");
  CHECK(folder.read() == good);
}

TEST_CASE("a write that fails leaves the old file, and no other", "[npy]") {
  const Folder folder;
  folder.holding("old");
  rlimit usual{};
  REQUIRE(getrlimit(RLIMIT_FSIZE, &usual) == 0);
  const rlimit small{1000, usual.rlim_max};
  setrlimit(RLIMIT_FSIZE, &small);
  const std::string error = test::error_of([&] { weft::save_npy(folder.file, noisy(9, 9, 9)); });
  setrlimit(RLIMIT_FSIZE, &usual);
  CHECK(error == "save_npy: '" + folder.file + "' cannot be written: File too large");
  CHECK(folder.read() == "old");
  CHECK(folder.entries() == 1);
  CHECK_ERROR(weft::save_npy("/dev/full", noisy(1, 1, 1)), "'/dev/full'", "No space left");
}

TEST_CASE("a save keeps links, modes and pipes", "[npy]") {
  const Folder folder;
  const Cube cube = noisy(20, 30, 40);
  const std::string link = folder.path + "/link", pipe = folder.path + "/pipe";
  fs::create_symlink("a.npy", link);
  weft::save_npy(link, Row("first", 1));
  fs::permissions(folder.file, fs::perms{0640});
  weft::save_npy(link, cube);
  CHECK(fs::is_symlink(link));
  CHECK(fs::status(folder.file).permissions() == fs::perms{0640});
  CHECK(holds(weft::load_npy<Cube>(folder.file), cube));

  REQUIRE(mkfifo(pipe.c_str(), 0600) == 0);
  {
    const auto writer = std::async(std::launch::async, [&] { weft::save_npy(pipe, cube); });
    CHECK(holds(weft::load_npy<Cube>(pipe), cube));
  }
  const auto writer =
      std::async(std::launch::async, [&] { std::ofstream(pipe) << file_with("'<i2'", "(3,)"); });
  CHECK_ERROR(weft::load_npy<Row>(pipe), "is truncated: it has 4 bytes");
  CHECK(folder.entries() == 3);
}
