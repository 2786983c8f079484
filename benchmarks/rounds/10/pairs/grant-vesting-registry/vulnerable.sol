// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeTransfer {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(
            ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))),
            "token call failed"
        );
    }
}

contract GrantVestingRegistry {
    using SafeTransfer for IERC20;

    struct Grant {
        address beneficiary;
        uint256 total;
        uint256 claimed;
        uint256 start;
        uint256 cliff;
        uint256 duration;
    }
    IERC20 public immutable token;
    uint256 public nextId;
    mapping(uint256 => Grant) public grants;
    address public owner = msg.sender;

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    event Issued(uint256 indexed id, address indexed beneficiary, uint256 total);
    event Claimed(uint256 indexed id, uint256 amount);

    constructor(IERC20 t) {
        token = t;
    }

    function issue(
        address to,
        uint256 total,
        uint256 cliff,
        uint256 duration
    ) external onlyOwner returns (uint256) {
        require(duration > 0 && cliff <= duration, "bad schedule");
        token.safeTransferFrom(msg.sender, address(this), total);
        return _store(Grant(to, total, 0, block.timestamp, cliff, duration));
    }

    function vested(uint256 id) public view returns (uint256) {
        Grant storage g = grants[id];
        uint256 elapsed = block.timestamp - g.start;
        if (elapsed < g.cliff) return 0;
        if (elapsed >= g.duration) return g.total;
        return (g.total * elapsed) / g.duration;
    }

    function claim(uint256 id) external {
        Grant storage g = grants[id];
        require(g.beneficiary == msg.sender, "not beneficiary");
        uint256 amount = vested(id) - g.claimed;
        g.claimed += amount;
        token.safeTransfer(msg.sender, amount);
        emit Claimed(id, amount);
    }

    function assign(uint256 id, address to) external returns (uint256) {
        Grant memory g = grants[id];
        require(g.beneficiary == msg.sender, "not beneficiary");
        delete grants[id];
        return _store(Grant(to, g.total, 0, g.start, g.cliff, g.duration));
    }

    function _store(Grant memory g) internal returns (uint256 id) {
        require(g.beneficiary != address(0), "zero address");
        id = nextId++;
        grants[id] = g;
        emit Issued(id, g.beneficiary, g.total);
    }
}
