#include <complex>
#include <istream>
#include <ostream>
#include <weft/base/complex.hpp>

namespace weft {

template <class T>
std::ostream& operator<<(std::ostream& out, const complex<T>& z) {
  return out << std::complex<T>(z);
}

template <class T>
std::istream& operator>>(std::istream& in, complex<T>& z) {
  std::complex<T> value;
  if (in >> value) z = value;
  return in;
}

template std::ostream& operator<<(std::ostream&, const complex<float>&);
template std::ostream& operator<<(std::ostream&, const complex<double>&);
template std::ostream& operator<<(std::ostream&, const complex<long double>&);
template std::istream& operator>>(std::istream&, complex<float>&);
template std::istream& operator>>(std::istream&, complex<double>&);
template std::istream& operator>>(std::istream&, complex<long double>&);

}  // namespace weft
