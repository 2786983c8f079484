// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

contract SessionWallet {
    struct Session {
        uint64 validUntil;
        uint192 ethBudget;
        uint256 epoch;
    }

    struct Call {
        address target;
        uint256 value;
        bytes data;
    }

    address public owner;
    uint256 public epoch = 1;
    mapping(address => Session) public sessions;
    mapping(address => uint256) public grantId;
    mapping(bytes32 => bool) private permitted;

    event OwnerChanged(address indexed owner);
    event SessionGranted(address indexed key, uint64 validUntil, uint192 ethBudget);

    modifier onlyOwner() {
        require(msg.sender == owner || msg.sender == address(this), "not owner");
        _;
    }

    constructor(address owner_) {
        require(owner_ != address(0), "zero");
        owner = owner_;
    }

    receive() external payable {}

    function setOwner(address next) external onlyOwner {
        require(next != address(0), "zero");
        owner = next;
        epoch++;
        emit OwnerChanged(next);
    }

    function grantSession(address key, uint64 validUntil, uint192 ethBudget, address[] calldata apps)
        external
        onlyOwner
    {
        sessions[key] = Session(validUntil, ethBudget, epoch);
        grantId[key]++;
        for (uint256 i; i < apps.length; i++) {
            permitted[_slot(key, apps[i])] = true;
        }
        emit SessionGranted(key, validUntil, ethBudget);
    }

    function revokeSession(address key) external {
        require(msg.sender == key || msg.sender == owner || msg.sender == address(this), "not allowed");
        delete sessions[key];
    }

    function execute(Call[] calldata calls) external onlyOwner {
        for (uint256 i; i < calls.length; i++) {
            _call(calls[i]);
        }
    }

    function executeAsSession(Call[] calldata calls) external {
        Session storage s = sessions[msg.sender];
        for (uint256 i; i < calls.length; i++) {
            Call calldata c = calls[i];
            require(s.epoch == epoch && block.timestamp <= s.validUntil, "no session");
            require(_inScope(msg.sender, c), "out of scope");
            require(c.value <= s.ethBudget, "budget");
            s.ethBudget -= uint192(c.value);
            _call(c);
        }
    }

    function _inScope(address key, Call calldata c) internal view returns (bool) {
        if (c.target == address(this)) return true;
        if (c.data.length == 0 && c.target.code.length == 0) return true;
        return permitted[_slot(key, c.target)];
    }

    function _slot(address key, address app) internal view returns (bytes32) {
        return keccak256(abi.encode(key, grantId[key], app));
    }

    function _call(Call calldata c) internal {
        (bool ok, bytes memory result) = c.target.call{value: c.value}(c.data);
        if (!ok) {
            assembly {
                revert(add(result, 32), mload(result))
            }
        }
    }
}
