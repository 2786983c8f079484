// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

interface Vm {
    function deal(address account, uint256 amount) external;
    function dumpState(string calldata path) external;
    function etch(address account, bytes calldata code) external;
    function getBlockNumber() external view returns (uint256);
    function getBlockTimestamp() external view returns (uint256);
    function setNonceUnsafe(address account, uint64 nonce) external;
}

/// Runs the user's compiled test or script at an address whose key is known, and dumps what it leaves.
contract Driver {
    Vm private constant vm = Vm(address(uint160(uint256(keccak256("hevm cheat code")))));
    address private constant SENDER = $sender;
    address private constant TEST = $test;

    event Ended(uint256 timestamp, uint256 number, uint256 chain);

    /// Forge dumps nothing of what `setUp()` did from inside a test function.
    function setUp() public {
        vm.etch(SENDER, address(this).code);
        Driver(SENDER).play();
        vm.dumpState("state.json");
        emit Ended(vm.getBlockTimestamp(), vm.getBlockNumber(), block.chainid);
    }

    function test_ran() public {}

    /// A prank would keep a script from broadcasting, so this runs as the sender, and then is a plain account.
    function play() external {
        vm.etch(SENDER, "");
        vm.deal(SENDER, type(uint96).max);
        vm.deal(TEST, type(uint96).max);
        vm.setNonceUnsafe(TEST, 1);
$steps
    }

    function construct(address account, bytes memory creation) private {
        vm.etch(account, creation);
        vm.etch(account, send(account, ""));
    }

    function send(address account, bytes memory data) private returns (bytes memory output) {
        bool ok;
        (ok, output) = account.call(data);
        assembly {
            if iszero(ok) { revert(add(output, 32), mload(output)) }
        }
    }
}
