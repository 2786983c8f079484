// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

interface Vm {
    function addr(uint256 key) external pure returns (address);
    function assume(bool holds) external pure;
    function createSelectFork(string calldata url) external returns (uint256);
    function deal(address account, uint256 amount) external;
    function expectRevert() external;
    function ffi(string[] calldata argv) external returns (bytes memory);
    function getCode(string calldata artifact) external view returns (bytes memory);
    function mockCall(address callee, bytes calldata data, bytes calldata answer) external;
    function prank(address sender) external;
    function readFile(string calldata path) external view returns (string memory);
    function sign(uint256 key, bytes32 digest) external pure returns (uint8, bytes32, bytes32);
    function startPrank(address sender) external;
    function store(address account, bytes32 slot, bytes32 value) external;
    function warp(uint256 timestamp) external;
}

Vm constant vm = Vm(address(uint160(uint256(keccak256("hevm cheat code")))));

/// It has no mint, and nobody holds any.
contract BareToken {
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    function approve(address spender, uint256 amount) external returns (bool) {
        allowance[msg.sender][spender] = amount;
        return true;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
        return true;
    }

    function transferFrom(address from, address to, uint256 amount) external returns (bool) {
        allowance[from][msg.sender] -= amount;
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        return true;
    }
}

contract MockFeed {
    uint256 public price = 1e18;

    function setPrice(uint256 to) external {
        price = to;
    }
}

/// The calls that forge-std's `deal` makes.
function deal(BareToken token, address to, uint256 amount) {
    token.balanceOf(to);
    vm.store(address(token), keccak256(abi.encode(to, 0)), bytes32(amount));
    token.balanceOf(to);
}
