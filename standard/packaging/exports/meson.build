# The linker's list of what the shared library exports.
#
# The patterns are of mangled names, because a demangled template starts with its return type. They spell out
# "anything but 8internal" letter by letter, because linkers disagree on a name that is both global and local.
symbol_kinds = [
  '_ZN', '_ZN[KRO]', '_ZNK[RO]', # functions and variables; const and ref-qualified members
  '_ZT[ISV]N',                   # typeinfo, its name, and vtables
  '_ZZN', '_ZGVZN',              # the static variables of inline functions, and their guards
]
public_scopes = [
  '[^48]', '8[^i]', '8i[^n]', '8in[^t]', '4[^c]', '4c[^o]', '4co[^r]',
  '4core[^8]', '4core8[^i]', '4core8i[^n]', '4core8in[^t]',
]
export_patterns = []
foreach kind : symbol_kinds
  foreach scope : public_scopes
    export_patterns += f'@kind@5oclpp@scope@*;'
  endforeach
endforeach

export_map = configure_file(input: 'exports.map.in', output: 'exports.map',
  configuration: {'PATTERNS': ' '.join(export_patterns)},
)
export_link_args = cpp.get_supported_link_arguments('-Wl,--version-script=' + meson.current_build_dir() / 'exports.map')
