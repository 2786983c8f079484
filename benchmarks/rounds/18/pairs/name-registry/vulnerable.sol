// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

contract NameRegistry {
    struct Record {
        address owner;
        uint64 expiry;
        address target;
        uint256 askPrice;
    }

    uint256 public constant GRACE = 30 days;
    uint256 public constant YEARLY_FEE = 0.05 ether;

    address public immutable treasury;
    mapping(bytes32 => Record) public records;
    mapping(bytes32 => uint256) public commitments;
    mapping(address => uint256) public proceeds;

    event Registered(bytes32 indexed node, address indexed owner, uint256 expiry);
    event Transferred(bytes32 indexed node, address indexed to);

    modifier onlyHolder(bytes32 node) {
        require(records[node].owner == msg.sender, "not holder");
        require(block.timestamp < records[node].expiry, "expired");
        _;
    }

    constructor(address treasury_) {
        treasury = treasury_;
    }

    function commit(bytes32 commitment) external {
        require(commitments[commitment] + 1 days < block.timestamp, "commitment live");
        commitments[commitment] = block.timestamp;
    }

    function register(string calldata label, uint256 numYears, bytes32 salt) external payable {
        require(bytes(label).length >= 3, "too short");
        bytes32 node = keccak256(bytes(label));
        bytes32 commitment = keccak256(abi.encode(node, msg.sender, salt));
        uint256 age = block.timestamp - commitments[commitment];
        require(age >= 1 minutes && age <= 1 days, "bad commitment");
        delete commitments[commitment];

        Record storage r = records[node];
        require(block.timestamp > r.expiry + GRACE, "taken");
        _charge(numYears);
        r.owner = msg.sender;
        r.target = msg.sender;
        r.expiry = uint64(block.timestamp + numYears * 365 days);
        emit Registered(node, msg.sender, r.expiry);
    }

    function renew(bytes32 node, uint256 numYears) external payable {
        Record storage r = records[node];
        require(block.timestamp <= r.expiry + GRACE, "lapsed");
        _charge(numYears);
        r.expiry += uint64(numYears * 365 days);
    }

    function setTarget(bytes32 node, address target) external onlyHolder(node) {
        records[node].target = target;
    }

    function setAsk(bytes32 node, uint256 price) external onlyHolder(node) {
        records[node].askPrice = price;
    }

    function transfer(bytes32 node, address to) external onlyHolder(node) {
        require(to != address(0), "zero address");
        _move(node, to);
    }

    function buy(bytes32 node) external payable {
        Record storage r = records[node];
        require(block.timestamp < r.expiry, "expired");
        require(r.askPrice > 0 && msg.value == r.askPrice, "wrong price");
        proceeds[r.owner] += msg.value;
        _move(node, msg.sender);
    }

    function withdraw() external {
        uint256 amount = proceeds[msg.sender];
        proceeds[msg.sender] = 0;
        (bool ok,) = msg.sender.call{value: amount}("");
        require(ok, "send failed");
    }

    function resolve(bytes32 node) external view returns (address) {
        return block.timestamp < records[node].expiry ? records[node].target : address(0);
    }

    function _charge(uint256 numYears) internal {
        require(numYears > 0 && numYears <= 10, "bad term");
        require(msg.value == numYears * YEARLY_FEE, "wrong fee");
        proceeds[treasury] += msg.value;
    }

    function _move(bytes32 node, address to) internal {
        Record storage r = records[node];
        r.owner = to;
        r.target = to;
        r.askPrice = 0;
        emit Transferred(node, to);
    }
}
