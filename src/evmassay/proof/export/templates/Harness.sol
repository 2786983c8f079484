// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

/// The Foundry cheatcodes that this project uses, so that it needs no forge-std.
interface Vm {
    struct Log {
        bytes32[] topics;
        bytes data;
        address emitter;
    }

    function addr(uint256 key) external pure returns (address);
    function deal(address account, uint256 amount) external;
    function getBlockNumber() external view returns (uint256);
    function getBlockTimestamp() external view returns (uint256);
    function getRecordedLogs() external returns (Log[] memory);
    function label(address account, string calldata name) external;
    function load(address account, bytes32 slot) external view returns (bytes32);
    function prank(address sender, address origin) external;
    function recordLogs() external;
    function revertToState(uint256 snapshot) external returns (bool);
    function roll(uint256 number) external;
    function sign(uint256 key, bytes32 digest) external pure returns (uint8 v, bytes32 r, bytes32 s);
    function snapshotState() external returns (uint256);
    function warp(uint256 timestamp) external;
}

/// What every proof is written with. Cheatcodes only give actors their keys and first ether, say who
/// sends each transaction, move time, and read. None changes a contract's code or storage.
abstract contract Harness {
    Vm internal constant vm = Vm(address(uint160(uint256(keccak256("hevm cheat code")))));
    uint256 private constant GAS_LIMIT = 2 ** 24;

    mapping(address => uint256) private keys;
    bool private lastFailed;
    bytes private lastOutput;
    mapping(string => bool) private keptWorked;
    mapping(string => bytes) private keptOutput;
    mapping(string => bytes) private keptLogs;
    /// Set when a value that a step or a reading needs does not exist in this run.
    bool private unanswered;
    /// Set while an attack is played on code that may stop some of its steps.
    bool internal lenient;

    event log_named_uint(string key, uint256 val);
    event log_named_decimal_uint(string key, uint256 val, uint256 decimals);

    // Actors and time

    function newActor(string memory name, uint256 funds) internal returns (address) {
        return keyedActor(uint256(keccak256(bytes(name))), name, funds);
    }

    function keyedActor(uint256 key, string memory name, uint256 funds) internal returns (address account) {
        account = knownActor(vm.addr(key), name, funds);
        keys[account] = key;
    }

    function knownActor(address account, string memory name, uint256 funds) internal returns (address) {
        vm.label(account, name);
        vm.deal(account, funds);
        return account;
    }

    /// The compiler may reuse an earlier `block.timestamp`, so ask Foundry.
    function clock() internal view returns (uint256) {
        return vm.getBlockTimestamp();
    }

    function wait(uint256 time, uint256 blocks) internal {
        vm.warp(clock() + time);
        vm.roll(vm.getBlockNumber() + blocks);
    }

    // Transactions

    /// The next call is a transaction from `sender`, in a block of its own.
    function by(address sender) internal {
        require(!unanswered || lenient, "an argument of a step has no value");
        unanswered = false;
        lastFailed = false;
        wait(1, 1);
        vm.recordLogs();
        vm.prank(sender, sender);
    }

    function deploy(address sender, uint256 value, bytes memory code) internal returns (address created) {
        by(sender);
        assembly {
            created := create(value, add(code, 32), mload(code))
        }
        require(created != address(0), "a deployment failed");
    }

    /// Creates a contract that self-destructs towards `target`, which can't refuse the ether.
    function force(address sender, address target, uint256 value) internal {
        deploy(sender, value, abi.encodePacked(hex"73", target, hex"ff"));
    }

    /// A transaction that must succeed.
    function transact(address sender, address target, uint256 value, bytes memory data) internal {
        by(sender);
        (bool ok, bytes memory output) = target.call{value: value, gas: GAS_LIMIT}(data);
        assembly {
            if iszero(ok) { revert(add(output, 32), mload(output)) }
        }
        lastOutput = output;
    }

    /// A transaction that may fail. It is not sent if one of its arguments has no value.
    function attempt(address sender, address target, uint256 value, bytes memory data) internal {
        bool ok;
        if (!unanswered && value <= sender.balance) {
            by(sender);
            (ok, lastOutput) = target.call{value: value, gas: GAS_LIMIT}(data);
        }
        if (!ok) {
            lastFailed = true;
            delete lastOutput;
            vm.getRecordedLogs(); // Drops them.
        }
        unanswered = false;
    }

    /// A transaction that has worked if an `assert` fails in it.
    function panic(address sender, address target, uint256 value, bytes memory data) internal {
        by(sender);
        (bool ok, bytes memory output) = target.call{value: value, gas: GAS_LIMIT}(data);
        lastFailed = ok || keccak256(output) != keccak256(abi.encodeWithSignature("Panic(uint256)", 1));
    }

    // Values that steps look up

    /// Remembers what the last transaction returned and logged.
    function keep(string memory name) internal {
        keptWorked[name] = !lastFailed;
        keptOutput[name] = lastOutput;
        keptLogs[name] = abi.encode(vm.getRecordedLogs());
    }

    function worked(string memory name) internal view returns (bool) {
        return keptWorked[name];
    }

    function returned(string memory name, uint256 index) internal returns (uint256) {
        return wordAt(keptOutput[name], index);
    }

    /// One word of the first log with this first topic: its later topics, then its data.
    function logged(string memory name, bytes32 topic, uint256 index) internal returns (uint256) {
        if (keptLogs[name].length > 0) {
            Vm.Log[] memory logs = abi.decode(keptLogs[name], (Vm.Log[]));
            for (uint256 i; i < logs.length; i++) {
                if (logs[i].topics.length > 0 && logs[i].topics[0] == topic) {
                    return wordAt(abi.encodePacked(logs[i].topics, logs[i].data), index + 1);
                }
            }
        }
        return wordAt("", 0);
    }

    /// One word of what a call would answer. Nothing of the call is kept.
    function ask(address caller, address target, bytes memory data, uint256 index) internal returns (uint256) {
        (bool ok, bytes memory output) = preview(caller, target, data);
        return wordAt(ok ? output : bytes(""), index);
    }

    function succeeds(address caller, address target, bytes memory data) internal returns (bool ok) {
        (ok,) = preview(caller, target, data);
    }

    function preview(address caller, address target, bytes memory data) private returns (bool, bytes memory) {
        (, bytes memory outcome) = address(this).call(abi.encodeCall(this.callAndUndo, (caller, target, data)));
        return abi.decode(outcome, (bool, bytes));
    }

    function callAndUndo(address caller, address target, bytes calldata data) external {
        vm.prank(caller, caller);
        (bool ok, bytes memory output) = target.call{gas: GAS_LIMIT}(data);
        bytes memory outcome = abi.encode(ok, output);
        assembly {
            revert(add(outcome, 32), mload(outcome))
        }
    }

    /// Foundry removes a destroyed contract only when the next transaction starts, so this makes one.
    function codeSize(address account) internal returns (uint256) {
        (, bytes memory size) = address(this).call(abi.encodeCall(this.codeSizeNow, (account)));
        return abi.decode(size, (uint256));
    }

    function codeSizeNow(address account) external view returns (uint256) {
        return account.code.length;
    }

    function stored(address account, uint256 slot) internal returns (uint256) {
        return codeSize(account) == 0 ? 0 : uint256(vm.load(account, bytes32(slot)));
    }

    function wordAt(bytes memory data, uint256 index) private returns (uint256 word) {
        if (data.length < 32 * index + 32) {
            unanswered = true;
            return 0;
        }
        assembly {
            word := mload(add(data, mul(32, add(index, 1))))
        }
    }

    function signature(address signer, bytes32 digest) internal view returns (bytes memory) {
        (uint8 v, bytes32 r, bytes32 s) = vm.sign(keys[signer], digest);
        return abi.encodePacked(r, s, v);
    }

    function signatureV(address signer, bytes32 digest) internal view returns (uint8 v) {
        (v,,) = vm.sign(keys[signer], digest);
    }

    function signatureR(address signer, bytes32 digest) internal view returns (bytes32 r) {
        (, r,) = vm.sign(keys[signer], digest);
    }

    function signatureS(address signer, bytes32 digest) internal view returns (bytes32 s) {
        (,, s) = vm.sign(keys[signer], digest);
    }

    function partV(bytes memory signed) internal pure returns (uint8) {
        return uint8(signed[64]);
    }

    function partR(bytes memory signed) internal pure returns (bytes32 r) {
        (r,) = abi.decode(signed, (bytes32, bytes32));
    }

    function partS(bytes memory signed) internal pure returns (bytes32 s) {
        (, s) = abi.decode(signed, (bytes32, bytes32));
    }

    // Arithmetic that never reverts: it wraps, and a division by zero is zero.

    function plus(uint256 a, uint256 b) internal pure returns (uint256) {
        unchecked { return a + b; }
    }

    function minus(uint256 a, uint256 b) internal pure returns (uint256) {
        unchecked { return a - b; }
    }

    function times(uint256 a, uint256 b) internal pure returns (uint256) {
        unchecked { return a * b; }
    }

    function divided(uint256 a, uint256 b) internal pure returns (uint256) {
        return b == 0 ? 0 : a / b;
    }

    function min(uint256 a, uint256 b) internal pure returns (uint256) {
        return a < b ? a : b;
    }

    function oneIf(bool holds) internal pure returns (uint256) {
        return holds ? 1 : 0;
    }

    // Encoding

    /// A struct of dynamic size is encoded as an offset, and then as a list of arguments would be.
    function withoutOffset(bytes memory encoded) internal pure returns (bytes memory rest) {
        assembly {
            rest := add(encoded, 32)
            mstore(rest, sub(mload(encoded), 32))
        }
    }

    /// Writes a library's address into creation code.
    function link(bytes memory code, uint256 offset, address deployed) internal pure {
        for (uint256 i; i < 20; i++) {
            code[offset + i] = bytes20(deployed)[i];
        }
    }

    // Readings

    /// A reading that needs a view which reverts is 0.
    function reading(uint256 value) internal returns (uint256 result) {
        result = unanswered ? 0 : value;
        unanswered = false;
    }

    function showAmount(string memory what, uint256 decimals, uint256 start, uint256 inAttack, uint256 inControl)
        internal
    {
        showChange(string.concat(what, ", in the attack"), decimals, start, inAttack);
        showChange(string.concat(what, ", in the control"), decimals, start, inControl);
    }

    function showChange(string memory what, uint256 decimals, uint256 start, uint256 end) private {
        if (end < start) emit log_named_decimal_uint(string.concat(what, ", is down by"), start - end, decimals);
        else emit log_named_decimal_uint(string.concat(what, ", is up by"), end - start, decimals);
    }

    function showNumber(string memory what, uint256 inAttack, uint256 inControl) internal {
        emit log_named_uint(string.concat(what, ", in the attack"), inAttack);
        emit log_named_uint(string.concat(what, ", in the control"), inControl);
    }

    function exceeds(uint256 more, uint256 less, uint256 margin) internal pure returns (bool) {
        return more >= less && more - less >= margin;
    }

    function assertLower(string memory what, uint256 inAttack, uint256 inControl, uint256 margin) internal pure {
        bool shown = exceeds(inControl, inAttack, margin);
        require(shown, string.concat("the attack does not lower this enough: ", what));
    }

    function assertHigher(string memory what, uint256 inAttack, uint256 inControl, uint256 margin) internal pure {
        bool shown = exceeds(inAttack, inControl, margin);
        require(shown, string.concat("the attack does not raise this enough: ", what));
    }
}
