//! One pass over a file's syntax tree, which knows at each name whether it is a local.

use full_moon::ast::{
    Ast, BinOp, Block, Call, Expression, Field, FunctionArgs, FunctionBody, Index, LastStmt,
    LocalAssignment, Parameter, Prefix, Stmt, Suffix, TableConstructor, UnOp, Var,
};
use full_moon::node::Node;
use full_moon::tokenizer::{TokenReference, TokenType};

use super::guards::CapturedLocal;
use super::{FieldRead, GlobalCall, Mention, SourceOutline};

struct Local {
    name: Mention,
    declared_at: usize,
    /// How many functions lie around it.
    depth: usize,
    /// The global function that gave its first value.
    made_by: Option<String>,
    /// It has only ever been a function, which holds no tables.
    is_function: bool,
    is_read: bool,
    is_captured: bool,
    assigned_at: Vec<usize>,
}

#[derive(Default)]
struct SourceWalker {
    outline: SourceOutline,
    captured: Vec<CapturedLocal>,
    /// Those in scope, the innermost last.
    locals: Vec<Local>,
    depth: usize,
    /// The end of the last token that could end a statement.
    end: usize,
}

pub fn walk(ast: &Ast) -> (SourceOutline, Vec<CapturedLocal>) {
    let mut walker = SourceWalker::default();
    walker.block(ast.nodes());
    (walker.outline, walker.captured)
}

/// A name, or what is inside a string's quotes.
fn mention(token: &TokenReference) -> Mention {
    let name = match token.token_type() {
        TokenType::StringLiteral { literal, .. } => {
            literal.replace("\\\"", "\"").replace("\\'", "'")
        }
        _ => token.token().to_string(),
    };
    Mention { name, line: token.token().start_position().line() }
}

/// The strings that an expression may be: `"a"`, or `test and "a" or "b"`.
fn strings_of(expression: &Expression) -> Option<Vec<Mention>> {
    match expression {
        Expression::String(string) => Some(vec![mention(string)]),
        Expression::BinaryOperator { lhs, binop: BinOp::Or(_), rhs } => {
            let mut strings = strings_of(lhs)?;
            strings.extend(strings_of(rhs)?);
            Some(strings)
        }
        Expression::BinaryOperator { binop: BinOp::And(_), rhs, .. } => strings_of(rhs),
        _ => None,
    }
}

/// The field of `.name` or `["name"]`.
fn field_of(index: &Index) -> Option<Mention> {
    match index {
        Index::Dot { name, .. } => Some(mention(name)),
        Index::Brackets { expression, .. } if let Expression::String(name) = &**expression => {
            Some(mention(name))
        }
        _ => None,
    }
}

impl SourceWalker {
    fn pass(&mut self, token: &TokenReference) {
        self.end = token.token().end_position().bytes();
    }

    fn declare(&mut self, name: Mention) -> usize {
        self.locals.push(Local {
            name,
            declared_at: self.end,
            depth: self.depth,
            made_by: None,
            is_function: false,
            is_read: false,
            is_captured: false,
            assigned_at: Vec::new(),
        });
        self.locals.len() - 1
    }

    fn scoped(&mut self, walk: impl FnOnce(&mut Self)) {
        let outer = self.locals.len();
        walk(self);
        for Local {
            name,
            declared_at,
            made_by,
            is_function,
            is_read,
            is_captured,
            assigned_at,
            ..
        } in self.locals.drain(outer..)
        {
            self.outline
                .unread
                .extend(made_by.filter(|_| !is_read).map(|maker| (name.clone(), maker)));
            if is_captured && !is_function {
                self.captured.push(CapturedLocal { name: name.name, declared_at, assigned_at });
            }
        }
    }

    fn local(&mut self, name: &str) -> Option<&mut Local> {
        let local = self.locals.iter_mut().rfind(|local| local.name.name == name)?;
        local.is_captured |= local.depth < self.depth;
        Some(local)
    }

    /// Gives the name, if it is a global's.
    fn read(&mut self, token: &TokenReference) -> Option<Mention> {
        self.pass(token);
        let name = mention(token);
        if let Some(local) = self.local(&name.name) {
            local.is_read = true;
            return None;
        }
        self.outline.global_reads.push(name.clone());
        Some(name)
    }

    fn write(&mut self, token: &TokenReference, statement: &Stmt) {
        let name = mention(token);
        let depth = self.depth;
        let Some(local) = self.local(&name.name) else {
            return self.outline.global_writes.push(name);
        };
        local.is_function = false;
        if local.depth < depth {
            local.assigned_at.extend(statement.start_position().map(|start| start.bytes()));
        }
    }

    fn block(&mut self, block: &Block) {
        self.scoped(|walker| walker.statements(block));
    }

    fn statements(&mut self, block: &Block) {
        for statement in block.stmts() {
            self.statement(statement);
        }
        if let Some(LastStmt::Return(returned)) = block.last_stmt() {
            self.expressions(returned.returns());
        }
    }

    /// A block that starts after `opening`, with locals of its own.
    fn body(&mut self, opening: &TokenReference, names: Vec<Mention>, block: &Block) {
        self.pass(opening);
        self.scoped(|walker| {
            for name in names {
                walker.declare(name);
            }
            walker.statements(block);
        });
    }

    fn statement(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Assignment(assignment) => {
                for variable in assignment.variables() {
                    match variable {
                        Var::Name(name) => self.write(name, statement),
                        Var::Expression(path) => {
                            self.written_path(path.prefix(), path.suffixes().collect());
                        }
                        _ => {}
                    }
                }
                self.expressions(assignment.expressions());
            }
            Stmt::LocalAssignment(assignment) => self.local_assignment(assignment),
            Stmt::LocalFunction(function) => {
                let at = self.declare(mention(function.name()));
                self.locals[at].is_function = true;
                self.locals[at].made_by = Some("function".into());
                self.function(function.body());
                self.locals[at].declared_at = self.end;
            }
            Stmt::FunctionDeclaration(function) => {
                let names: Vec<_> =
                    function.name().names().iter().chain(function.name().method_name()).collect();
                if let [table, .., field] = names[..] {
                    self.read(table);
                    self.outline.field_writes.push(mention(field));
                } else if let [name] = names[..] {
                    self.write(name, statement);
                }
                let has_self = function.name().method_name().is_some();
                self.function_with(function.body(), has_self);
            }
            Stmt::FunctionCall(call) => self.path(call.prefix(), call.suffixes()),
            Stmt::Do(inner) => self.block(inner.block()),
            Stmt::While(inner) => {
                self.condition(inner.condition());
                self.block(inner.block());
            }
            Stmt::Repeat(inner) => self.scoped(|walker| {
                walker.statements(inner.block());
                walker.expression(inner.until());
            }),
            Stmt::NumericFor(inner) => {
                self.expressions([inner.start(), inner.end()].into_iter().chain(inner.step()));
                self.body(inner.do_token(), vec![mention(inner.index_variable())], inner.block());
            }
            Stmt::GenericFor(inner) => {
                self.expressions(inner.expressions());
                self.body(
                    inner.do_token(),
                    inner.names().iter().map(mention).collect(),
                    inner.block(),
                );
            }
            Stmt::If(inner) => {
                self.condition(inner.condition());
                self.block(inner.block());
                for other in inner.else_if().into_iter().flatten() {
                    self.condition(other.condition());
                    self.block(other.block());
                }
                if let Some(block) = inner.else_block() {
                    self.block(block);
                }
            }
            _ => {}
        }
    }

    fn local_assignment(&mut self, assignment: &LocalAssignment) {
        for (name, attribute) in
            assignment.names().iter().zip(assignment.attributes().chain(std::iter::repeat(None)))
        {
            self.pass(attribute.map_or(name, |attribute| attribute.brackets().tokens().1));
        }
        self.expressions(assignment.expressions());
        let mut values = assignment.expressions().iter();
        for name in assignment.names() {
            let at = self.declare(mention(name));
            if let Some(Expression::FunctionCall(call)) = values.next()
                && let Prefix::Name(maker) = call.prefix()
            {
                self.locals[at].made_by = Some(mention(maker).name);
            }
        }
    }

    fn function(&mut self, body: &FunctionBody) {
        self.function_with(body, false);
    }

    fn function_with(&mut self, body: &FunctionBody, has_self: bool) {
        let named = body.parameters().iter().filter_map(|parameter| match parameter {
            Parameter::Name(name) => Some(mention(name)),
            _ => None,
        });
        let names =
            named.chain(has_self.then(|| Mention { name: "self".into(), line: 0 })).collect();
        self.depth += 1;
        self.body(body.parameters_parentheses().tokens().1, names, body.block());
        self.depth -= 1;
        self.pass(body.end_token());
    }

    fn expressions<'a>(&mut self, expressions: impl IntoIterator<Item = &'a Expression>) {
        for expression in expressions {
            self.expression(expression);
        }
    }

    fn expression(&mut self, expression: &Expression) {
        match expression {
            Expression::BinaryOperator { lhs, binop, rhs } => self.operands([lhs, rhs], binop),
            Expression::UnaryOperator { unop: UnOp::Not(_), expression } => {
                self.condition(expression);
            }
            Expression::UnaryOperator { expression, .. } => self.expression(expression),
            Expression::Parentheses { contained, expression } => {
                self.expression(expression);
                self.pass(contained.tokens().1);
            }
            Expression::Function(function) => self.function(function.body()),
            Expression::FunctionCall(call) => self.path(call.prefix(), call.suffixes()),
            Expression::TableConstructor(table) => self.table(table),
            Expression::String(string) => self.string(string),
            Expression::Number(token) | Expression::Symbol(token) => self.pass(token),
            Expression::Var(Var::Name(name)) => drop(self.read(name)),
            Expression::Var(Var::Expression(path)) => self.path(path.prefix(), path.suffixes()),
            _ => {}
        }
    }

    fn operands(&mut self, [left, right]: [&Expression; 2], operator: &BinOp) {
        for operand in [left, right] {
            match (operand, operator) {
                (Expression::String(affix), BinOp::TwoDots(_)) => {
                    self.outline.affixes.push(mention(affix).name);
                }
                (Expression::String(string), BinOp::TwoEqual(_) | BinOp::TildeEqual(_)) => {
                    self.outline.compared.push(mention(string));
                }
                _ => {}
            }
        }
        if let BinOp::And(_) = operator {
            self.note_condition(left);
        }
        self.expressions([left, right]);
    }

    fn condition(&mut self, condition: &Expression) {
        self.note_condition(condition);
        if let Expression::BinaryOperator { binop: BinOp::And(_), rhs, .. } = condition {
            self.note_condition(rhs);
        }
        self.expression(condition);
    }

    fn note_condition(&mut self, condition: &Expression) {
        if let Expression::FunctionCall(call) = condition
            && let (Prefix::Name(name), 1) = (call.prefix(), call.suffixes().count())
            && let function = mention(name)
            && self.locals.iter().all(|local| local.name.name != function.name)
        {
            self.outline.conditions.push(function);
        }
    }

    fn string(&mut self, string: &TokenReference) {
        self.outline.strings.push(mention(string));
        self.pass(string);
    }

    fn table(&mut self, table: &TableConstructor) {
        for field in table.fields() {
            match field {
                Field::NameKey { key, value, .. } => {
                    self.outline.field_writes.push(mention(key));
                    self.expression(value);
                }
                Field::ExpressionKey { key, value, .. } => {
                    match &**key {
                        Expression::String(name) => self.outline.field_writes.push(mention(name)),
                        computed => self.expression(computed),
                    }
                    self.expression(value);
                }
                Field::NoKey(value) => self.expression(value),
                _ => {}
            }
        }
        self.pass(table.braces().tokens().1);
    }

    /// `a.b.c`, to which something is assigned.
    fn written_path(&mut self, prefix: &Prefix, mut suffixes: Vec<&Suffix>) {
        if let Some(Suffix::Index(index)) = suffixes.last()
            && let Some(field) = field_of(index)
        {
            self.outline.field_writes.push(field);
            suffixes.pop();
        }
        self.path(prefix, suffixes.into_iter());
    }

    /// `a.b(c)[d]`.
    fn path<'a>(&mut self, prefix: &Prefix, suffixes: impl Iterator<Item = &'a Suffix>) {
        let mut global = match prefix {
            Prefix::Name(name) => self.read(name),
            Prefix::Expression(expression) => {
                self.expression(expression);
                None
            }
            _ => None,
        };
        let mut previous = global.as_ref().map(|global| global.name.clone());
        for suffix in suffixes {
            let (called, of) = (global.take(), previous.take());
            match suffix {
                Suffix::Index(index) => {
                    if let Some(field) = field_of(index) {
                        previous = Some(field.name.clone());
                        self.outline.field_reads.push(FieldRead { field, of });
                    } else if let Index::Brackets { expression, .. } = index {
                        self.expression(expression);
                    }
                    match index {
                        Index::Brackets { brackets, .. } => self.pass(brackets.tokens().1),
                        Index::Dot { name, .. } => self.pass(name),
                        _ => {}
                    }
                }
                Suffix::Call(Call::AnonymousCall(arguments)) => self.call(called, arguments),
                Suffix::Call(Call::MethodCall(method)) => {
                    self.outline.field_reads.push(FieldRead {
                        field: mention(method.name()),
                        of: Some("string".into()),
                    });
                    self.call(None, method.args());
                }
                _ => {}
            }
        }
    }

    fn call(&mut self, global: Option<Mention>, given: &FunctionArgs) {
        let mut is_open = false;
        let arguments = match given {
            FunctionArgs::Parentheses { parentheses, arguments } => {
                self.expressions(arguments);
                self.pass(parentheses.tokens().1);
                is_open = arguments.iter().last().is_some_and(|last| match last {
                    Expression::Symbol(symbol) => mention(symbol).name == "...",
                    other => matches!(other, Expression::FunctionCall(_)),
                });
                arguments.iter().map(strings_of).collect()
            }
            FunctionArgs::String(string) => {
                self.string(string);
                vec![Some(vec![mention(string)])]
            }
            FunctionArgs::TableConstructor(table) => {
                self.table(table);
                vec![None]
            }
            _ => return,
        };
        self.outline.calls.extend(global.map(|function| GlobalCall {
            function,
            arguments,
            is_open,
        }));
    }
}
