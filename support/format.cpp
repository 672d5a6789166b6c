// The compiled part of the fmt library. Debian and Ubuntu have no static libfmt, so it is built here, once.
#include <fmt/format-inl.h>

// fmt's headers promise these instances of its templates to every other file.
namespace fmt::detail {

template dragonbox::decimal_fp<float> dragonbox::to_decimal(float) noexcept;
template dragonbox::decimal_fp<double> dragonbox::to_decimal(double) noexcept;
template thousands_sep_result<char> thousands_sep_impl<char>(locale_ref);
template char decimal_point_impl<char>(locale_ref);
template void buffer<char>::append(const char*, const char*);
#if FMT_VERSION < 90000
template int format_float(double, int, float_specs, buffer<char>&);
template int format_float(long double, int, float_specs, buffer<char>&);
template int snprintf_float(double, int, float_specs, buffer<char>&);
template int snprintf_float(long double, int, float_specs, buffer<char>&);
#endif
#if FMT_VERSION < 100000
template void vformat_to(buffer<char>&, string_view, basic_format_args<format_context>, locale_ref);
#elif FMT_VERSION < 110100
template void vformat_to(buffer<char>&, string_view, vformat_args<>::type, locale_ref);
#endif

}  // namespace fmt::detail
