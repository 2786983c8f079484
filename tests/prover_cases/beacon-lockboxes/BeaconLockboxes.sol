// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract Beacon {
    address public immutable owner = msg.sender;
    address public implementation;

    function upgradeTo(address logic) external {
        require(msg.sender == owner, "not owner");
        require(logic.code.length > 0, "not a contract");
        implementation = logic;
    }
}

contract BeaconProxy {
    Beacon private immutable beacon;

    constructor(Beacon beacon_) {
        beacon = beacon_;
    }

    fallback() external {
        address logic = beacon.implementation();
        assembly {
            calldatacopy(0, 0, calldatasize())
            let ok := delegatecall(gas(), logic, 0, calldatasize(), 0, 0)
            returndatacopy(0, 0, returndatasize())
            if iszero(ok) { revert(0, returndatasize()) }
            return(0, returndatasize())
        }
    }
}

contract Lockbox {
    address public holder;
    IERC20 public token;

    function initialize(address holder_, IERC20 token_) external {
        require(holder == address(0), "already initialized");
        holder = holder_;
        token = token_;
    }

    function deposit(uint256 amount) external {
        require(token.transferFrom(msg.sender, address(this), amount), "pull failed");
    }

    function withdraw(uint256 amount) external {
        require(msg.sender == holder, "not holder");
        require(token.transfer(holder, amount), "push failed");
    }
}

contract LockboxFactory {
    address public immutable admin = msg.sender;
    Beacon public immutable beacon = new Beacon();
    mapping(address => address) public lockboxOf;

    constructor(address logic) {
        beacon.upgradeTo(logic);
    }

    function create(IERC20 token) external returns (address box) {
        require(lockboxOf[msg.sender] == address(0), "already created");
        box = address(new BeaconProxy(beacon));
        lockboxOf[msg.sender] = box;
        Lockbox(box).initialize(msg.sender, token);
    }

    function upgradeLockboxes(address logic) external {
        beacon.upgradeTo(logic);
    }
}
