// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

interface Vm {
    function addr(uint256 key) external pure returns (address);
    function assertEq(uint256 a, uint256 b) external pure;
    function assertGe(uint256 a, uint256 b) external pure;
    function assertLe(uint256 a, uint256 b, string calldata why) external pure;
    function envUint(string calldata name) external view returns (uint256);
    function label(address account, string calldata name) external;
    function mockCall(address callee, bytes calldata data, bytes calldata answer) external;
    function prank(address sender) external;
    function roll(uint256 number) external;
    function startBroadcast() external;
    function startBroadcast(uint256 key) external;
    function stopBroadcast() external;
    function warp(uint256 timestamp) external;
}

Vm constant vm = Vm(address(uint160(uint256(keccak256("hevm cheat code")))));

contract MockToken {
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    function mint(address to, uint256 amount) external {
        balanceOf[to] += amount;
    }

    function approve(address spender, uint256 amount) external returns (bool) {
        allowance[msg.sender][spender] = amount;
        return true;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        assert(amount != 13);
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

contract Proxy {
    bytes32 private constant SLOT = bytes32(uint256(keccak256("eip1967.proxy.implementation")) - 1);

    constructor(address logic) {
        bytes32 slot = SLOT;
        assembly { sstore(slot, logic) }
    }

    fallback(bytes calldata data) external returns (bytes memory) {
        bytes32 slot = SLOT;
        address logic;
        assembly { logic := sload(slot) }
        (bool ok, bytes memory output) = logic.delegatecall(data);
        assembly {
            if iszero(ok) { revert(add(output, 32), mload(output)) }
        }
        return output;
    }
}

function cloneOf(address logic) returns (address clone) {
    bytes memory code = abi.encodePacked(
        hex"3d602d80600a3d3981f3363d3d373d3d3d363d73", logic, hex"5af43d82803e903d91602b57fd5bf3"
    );
    assembly { clone := create(0, add(code, 32), mload(code)) }
}
