//! The file of a packed robot: a WebAssembly module, with its label and its data in custom sections.

use std::sync::Arc;

use wasm_encoder::{CustomSection, RawSection};
use wasmparser::types::{EntityType, Types};
use wasmparser::{Parser, Payload, ValidPayload, Validator, WasmFeatures};

use crate::data::DataIndex;
use crate::error::BadPackage;

/// The most bytes in a packed robot.
pub const FILE_LIMIT: usize = 64 << 20;
/// The most bytes of instructions, which are what takes time to compile.
const CODE_LIMIT: usize = 8 << 20;
const LABEL_LIMIT: usize = 256 << 10;

const LABEL_SECTION: &str = "grab";
/// A data file's section has this name, followed by the file's.
const DATA_SECTION: &str = "grab.data/";

/// The modules that a robot may import functions from.
pub(crate) const GRAB_MODULE: &str = "grab";
pub(crate) const WASI_MODULE: &str = "wasi_snapshot_preview1";
pub(crate) const READ_IMPORT: &str = "read";
pub(crate) const ANSWER_IMPORT: &str = "answer";
pub(crate) const MEMORY_EXPORT: &str = "memory";
pub(crate) const HANDLE_EXPORT: &str = "grab_handle";
/// If a module exports this, it is called once, before any message.
pub(crate) const INITIALIZE_EXPORT: &str = "_initialize";
/// If a module exports this, an overflow of the stack in its memory can be told from a wrong pointer.
pub(crate) const STACK_POINTER_EXPORT: &str = "__stack_pointer";

/// WebAssembly 2.0, which every browser has, less references to the host's objects. Later additions, such as threads
/// and relaxed vectors, would let a robot play differently from one machine to the next.
pub(crate) const FEATURES: WasmFeatures = WasmFeatures::WASM2.difference(WasmFeatures::GC_TYPES);

/// A packed robot's file, checked as far as that is quick. Its instructions are checked when they are compiled.
#[derive(Debug)]
pub struct Package {
    pub(crate) bytes: Arc<[u8]>,
    pub(crate) data: DataIndex,
    label: Vec<u8>,
}

impl Package {
    /// Checks a file. None of its code is run or compiled, and the time grows only with its size.
    ///
    /// # Errors
    /// If it is no packed robot, or is past a limit.
    pub fn read(bytes: Arc<[u8]>) -> Result<Self, BadPackage> {
        check_size("it", bytes.len(), FILE_LIMIT)?;
        if !Parser::is_core_wasm(&bytes) {
            return Err(BadPackage::NotAModule);
        }
        let mut validator = Validator::new_with_features(FEATURES);
        let mut data = DataIndex::default();
        let mut label = None;
        let mut types = None;
        for payload in Parser::new(0).parse_all(&bytes) {
            let payload = payload?;
            match &payload {
                Payload::CodeSectionStart { range, .. } => {
                    check_size("its code", range.len(), CODE_LIMIT)?;
                }
                Payload::CustomSection(section) if section.name() == LABEL_SECTION => {
                    check_size("its label", section.data().len(), LABEL_LIMIT)?;
                    label = Some(section.data().to_vec());
                }
                Payload::CustomSection(section) => {
                    if let Some(name) = section.name().strip_prefix(DATA_SECTION) {
                        data.add(name, section.data_offset()..section.range().end)?;
                    }
                }
                _ => {}
            }
            if let ValidPayload::End(found) = validator.payload(&payload)? {
                types = Some(found);
            }
        }
        let label = label.ok_or(BadPackage::NoLabel)?;
        check_interface(&types.ok_or(BadPackage::NotAModule)?)?;
        Ok(Self { bytes, data, label })
    }

    /// What it says of its robots, as its maker wrote it.
    pub fn label(&self) -> &[u8] {
        &self.label
    }

    /// The module without its custom sections. Only this is ever compiled.
    pub(crate) fn code(&self) -> Result<Vec<u8>, BadPackage> {
        Ok(without_custom_sections(&self.bytes)?.finish())
    }
}

/// Makes a packed robot's file from a module, a label, and data files with their names. The module's own custom sections
/// are left out, since they may tell of the machine that built it.
///
/// # Errors
/// If the result would be refused.
pub fn pack(
    module: &[u8],
    label: &[u8],
    data: &[(String, Vec<u8>)],
) -> Result<Arc<[u8]>, BadPackage> {
    let mut packed = without_custom_sections(module)?;
    for (name, contents) in data {
        packed.section(&CustomSection {
            name: format!("{DATA_SECTION}{name}").into(),
            data: contents.into(),
        });
    }
    // The label comes last, so that a file that is cut between two sections is refused too.
    packed.section(&CustomSection {
        name: LABEL_SECTION.into(),
        data: label.into(),
    });
    Ok(Package::read(packed.finish().into())?.bytes)
}

fn without_custom_sections(module: &[u8]) -> Result<wasm_encoder::Module, BadPackage> {
    if !Parser::is_core_wasm(module) {
        return Err(BadPackage::NotAModule);
    }
    let mut bare = wasm_encoder::Module::new();
    for payload in Parser::new(0).parse_all(module) {
        let payload = payload?;
        if !matches!(payload, Payload::CustomSection(_))
            && let Some((id, range)) = payload.as_section()
        {
            // The parser announces the code section before it has seen all of it.
            let data = module.get(range).ok_or(BadPackage::NotAModule)?;
            bare.section(&RawSection { id, data });
        }
    }
    Ok(bare)
}

fn check_size(part: &'static str, size: usize, limit: usize) -> Result<(), BadPackage> {
    if size > limit {
        return Err(BadPackage::TooLarge { part, limit });
    }
    Ok(())
}

fn check_interface(types: &Types) -> Result<(), BadPackage> {
    let types = types.as_ref();
    for (module, name, entity) in types.core_imports().into_iter().flatten() {
        let is_known = matches!(
            (module, name),
            (GRAB_MODULE, READ_IMPORT | ANSWER_IMPORT) | (WASI_MODULE, _)
        );
        if !is_known || !matches!(entity, EntityType::Func(_)) {
            return Err(BadPackage::UnknownImport(format!("{module}.{name}")));
        }
    }
    let export = |wanted: &str| {
        let (_, entity) = types.core_exports()?.find(|&(name, _)| name == wanted)?;
        Some(entity)
    };
    if !matches!(export(MEMORY_EXPORT), Some(EntityType::Memory(_))) {
        return Err(BadPackage::MissingExport(MEMORY_EXPORT));
    }
    if !matches!(export(HANDLE_EXPORT), Some(EntityType::Func(_))) {
        return Err(BadPackage::MissingExport(HANDLE_EXPORT));
    }
    Ok(())
}
