# Builds a program with an installed Weft, for its GPU if it has one:
#   PKG_CONFIG_PATH=<where Weft is installed>/lib/pkgconfig make
# A program written for Kokkos takes MODULE=weft-kokkos.
PROGRAM = heat
MODULE = weft
CXXFLAGS = -O3

weft = $(shell pkg-config $(1) $(MODULE))
DEVICE_CXX = $(or $(call weft,--variable=device_compiler),$(CXX))

$(PROGRAM): $(PROGRAM).o
	$(CXX) $(LDFLAGS) $^ $(call weft,--libs) -o $@

%.o: %.cpp
	$(DEVICE_CXX) $(call weft,--cflags) $(CPPFLAGS) $(CXXFLAGS) -c $< -o $@
