// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

/// @notice Ether wallet with short-lived session keys that spend from a capped budget.
contract SessionAccount {
    struct Session {
        uint64 validUntil;
        uint192 budget;
        uint256 generation;
    }

    address public owner;
    uint256 public generation;
    mapping(address => Session) public sessions;
    mapping(address => bool) public protectedTarget;
    mapping(address => mapping(bytes4 => bool)) public allowedCall;

    event OwnerChanged(address indexed owner);
    event SessionGranted(address indexed key, uint64 validUntil, uint192 budget);

    modifier onlyAdmin() {
        require(msg.sender == owner || msg.sender == address(this), "not authorised");
        _;
    }

    constructor(address owner_) {
        require(owner_ != address(0), "zero owner");
        owner = owner_;
    }

    receive() external payable {}

    function setOwner(address next) external onlyAdmin {
        require(next != address(0), "zero owner");
        owner = next;
        ++generation;
        emit OwnerChanged(next);
    }

    function grantSession(address key, uint64 validUntil, uint192 budget) external onlyAdmin {
        require(validUntil > block.timestamp && validUntil <= block.timestamp + 30 days, "bad expiry");
        sessions[key] = Session(validUntil, budget, generation);
        emit SessionGranted(key, validUntil, budget);
    }

    function revokeSession(address key) external onlyAdmin {
        delete sessions[key];
    }

    function setProtected(address target, bool value) external onlyAdmin {
        protectedTarget[target] = value;
    }

    function setAllowedCall(address target, bytes4 selector, bool value) external onlyAdmin {
        allowedCall[target][selector] = value;
    }

    function executeBatch(address[] calldata targets, uint256[] calldata values, bytes[] calldata data)
        external onlyAdmin
    {
        require(targets.length == values.length && targets.length == data.length, "length mismatch");
        for (uint256 i; i < targets.length; ++i) {
            _call(targets[i], values[i], data[i]);
        }
    }

    function executeSession(address target, uint192 value, bytes calldata data) external returns (bytes memory) {
        Session storage s = sessions[msg.sender];
        require(block.timestamp < s.validUntil && s.generation == generation, "no session");
        require(!protectedTarget[target], "protected target");
        if (data.length > 0) {
            require(data.length >= 4 && allowedCall[target][bytes4(data[:4])], "call not allowed");
        }
        s.budget -= value;
        return _call(target, value, data);
    }

    function _call(address target, uint256 value, bytes calldata data) private returns (bytes memory) {
        (bool ok, bytes memory result) = target.call{value: value}(data);
        require(ok, "call failed");
        return result;
    }
}
