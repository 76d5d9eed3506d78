"""What the tree-sitter grammars call the things that the checks care about."""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


MEMBERS = _set("field_identifier property_identifier private_property_identifier")
NAMES = MEMBERS | _set(
    """identifier type_identifier package_identifier namespace_identifier
    shorthand_property_identifier shorthand_property_identifier_pattern
    shorthand_field_identifier"""
)

# Lines stand under these, and names are looked up through them.
FUNCTIONS = _set(
    """function_declaration generator_function_declaration method_declaration method_definition
    constructor_declaration function_definition function_item"""
)
TYPES = _set(
    """class_declaration abstract_class_declaration interface_declaration enum_declaration
    record_declaration type_spec struct_specifier class_specifier struct_item enum_item trait_item
    impl_item mod_item"""
)
KEYED = {"variable_declarator": "name", "pair": "key"}  # if they hold a closure, object or array
CLOSURES = _set("arrow_function function_expression func_literal")

# Where a name is bound, and where it is only used.
BINDING_FIELDS = _set("declarator pattern alias parameter")
BINDING_LISTS = _set(
    """formal_parameters closure_parameters inferred_parameters preproc_params
    type_parameter_declaration"""
)
BINDS_ITS_LEFT = _set("short_var_declaration range_clause receive_statement for_in_statement")
USING_FIELDS = _set("value type right default_value size parameters body key condition scope")
NAME_IS_A_USE = _set(
    """method_invocation annotation marker_annotation generic_type template_type template_function
    template_method struct_specifier class_specifier union_specifier enum_specifier preproc_ifdef
    export_specifier jsx_opening_element jsx_closing_element jsx_self_closing_element"""
)
MEMBER_FIELDS = frozenset(
    [
        *(
            (parent, "name")
            for parent in (
                *("qualified_type", "qualified_identifier", "nested_type_identifier"),
                *("scoped_identifier", "scoped_type_identifier", "method_invocation"),
            )
        ),
        ("field_access", "field"),
        ("keyed_element", "key"),
    ]
)
IMPORTS = _set("import_clause use_declaration import_declaration")
NAMES_A_MODULE = _set(
    "import_statement import_declaration package_declaration use_declaration preproc_include"
)

# What a block may declare only once.
PARTS_OF_DECLARATIONS = (
    *("_declaration", "_declarator", "_spec", "_spec_list", "_def", "_item", "_variant"),
    *("export_statement", "import_statement", "field_definition", "property_signature"),
    "enumerator",
)
DECLARED_BY_FIELD = {
    "pair": "key",
    "keyed_element": "key",
    "field_initializer": "field",
    "short_var_declaration": "left",
    "preproc_include": "path",
}
DECLARED_WHOLE = _set("use_declaration import_declaration")
REDECLARING = _set(
    "short_var_declaration let_declaration use_declaration import_declaration function_declarator"
)
