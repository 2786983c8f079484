// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

/// Leased names with commit-reveal registration.
contract NameRegistry is ReentrancyGuard {
    struct Record {
        address owner;
        address approved;
        address target;
        uint256 expiry;
    }

    uint256 public constant YEARLY_FEE = 0.01 ether;
    uint256 public constant GRACE = 30 days;
    uint256 public constant MIN_COMMIT_AGE = 1 minutes;
    uint256 public constant MAX_COMMIT_AGE = 1 days;

    address public immutable treasury;
    mapping(bytes32 => Record) public records;
    mapping(address => mapping(bytes32 => uint256)) public committedAt;

    event Registered(bytes32 indexed node, string name, address indexed owner, uint256 expiry);
    event Transferred(bytes32 indexed node, address indexed to);

    modifier authorised(bytes32 node) {
        Record storage r = records[node];
        require(block.timestamp < r.expiry, "expired");
        require(msg.sender == r.owner || msg.sender == r.approved, "not authorised");
        _;
    }

    constructor(address treasury_) {
        treasury = treasury_;
    }

    function commit(bytes32 commitment) external {
        committedAt[msg.sender][commitment] = block.timestamp;
    }

    function register(string calldata name, bytes32 secret, uint256 term) external payable {
        require(_valid(bytes(name)), "invalid name");
        require(term >= 1 && term <= 10 && msg.value == term * YEARLY_FEE, "bad payment");
        bytes32 node = keccak256(bytes(name));
        bytes32 commitment = keccak256(abi.encode(node, msg.sender, secret));
        uint256 age = block.timestamp - committedAt[msg.sender][commitment];
        require(age >= MIN_COMMIT_AGE && age <= MAX_COMMIT_AGE, "commitment");
        delete committedAt[msg.sender][commitment];

        Record storage r = records[node];
        require(block.timestamp > r.expiry + GRACE, "taken");
        r.owner = msg.sender;
        r.approved = address(0);
        r.target = msg.sender;
        r.expiry = block.timestamp + term * 365 days;
        emit Registered(node, name, msg.sender, r.expiry);
    }

    function renew(bytes32 node, uint256 term) external payable {
        Record storage r = records[node];
        require(block.timestamp <= r.expiry + GRACE, "lapsed");
        require(term >= 1 && term <= 10 && msg.value == term * YEARLY_FEE, "bad payment");
        r.expiry += term * 365 days;
    }

    function approve(bytes32 node, address operator) external {
        require(msg.sender == records[node].owner, "not owner");
        records[node].approved = operator;
    }

    function transfer(bytes32 node, address to) external authorised(node) {
        require(to != address(0), "zero address");
        Record storage r = records[node];
        r.owner = to;
        r.target = to;
        r.approved = address(0);
        emit Transferred(node, to);
    }

    function setTarget(bytes32 node, address target) external authorised(node) {
        records[node].target = target;
    }

    function resolve(bytes32 node) external view returns (address) {
        return block.timestamp < records[node].expiry ? records[node].target : address(0);
    }

    function sweep() external nonReentrant {
        (bool ok,) = treasury.call{value: address(this).balance}("");
        require(ok, "send failed");
    }

    function _valid(bytes calldata name) private pure returns (bool) {
        if (name.length < 3 || name.length > 32) return false;
        for (uint256 i; i < name.length; ++i) {
            bytes1 c = name[i];
            if (!(c >= "a" && c <= "z") && !(c >= "0" && c <= "9")) return false;
        }
        return true;
    }
}
