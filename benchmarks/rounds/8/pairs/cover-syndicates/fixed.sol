// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// @dev For plain ERC-20 tokens: no transfer fees, rebasing or hooks.
library SafeTransfer {
    function push(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

interface IIncidentOracle {
    /// @return Time of the insured event, or zero. Final within three days of the event.
    function incidentAt(bytes32 risk) external view returns (uint256);
}

/// @notice Fully collateralised parametric cover, sold by individual underwriters.
contract CoverDesk {
    using SafeTransfer for IERC20;

    struct Book { uint256 capital; uint256 locked; }
    struct Policy { address holder; address underwriter; bytes32 risk; uint256 amount; uint256 start; uint256 end; bool open; }

    uint256 public constant TERM = 30 days;
    uint256 public constant GRACE = 7 days;
    IERC20 public immutable usdc;
    IIncidentOracle public immutable oracle;
    uint256 public policyCount;
    mapping(address => Book) public books;
    mapping(address => mapping(bytes32 => uint256)) public premiumBps;
    mapping(uint256 => Policy) public policies;

    event Expired(uint256 indexed id);

    constructor(IERC20 usdc_, IIncidentOracle oracle_) {
        usdc = usdc_;
        oracle = oracle_;
    }

    function addCapital(uint256 amount) external {
        usdc.pull(msg.sender, amount);
        books[msg.sender].capital += amount;
    }

    function removeCapital(uint256 amount) external {
        Book storage b = books[msg.sender];
        require(b.capital - b.locked >= amount, "locked");
        b.capital -= amount;
        usdc.push(msg.sender, amount);
    }

    function quote(bytes32 risk, uint256 bps) external {
        require(bps <= 10_000, "rate");
        premiumBps[msg.sender][risk] = bps;
    }

    function buy(address underwriter, bytes32 risk, uint256 amount, uint256 maxPremium) external returns (uint256 id) {
        uint256 premium = (amount * premiumBps[underwriter][risk] + 9_999) / 10_000;
        require(premium > 0 && premium <= maxPremium, "premium");
        require(oracle.incidentAt(risk) == 0, "risk closed");
        Book storage b = books[underwriter];
        require(b.locked + amount <= b.capital, "capacity");
        usdc.pull(msg.sender, premium);
        b.locked += amount;
        b.capital += premium;
        id = ++policyCount;
        uint256 start = block.timestamp + 1 days;
        policies[id] = Policy(msg.sender, underwriter, risk, amount, start, start + TERM, true);
    }

    function claim(uint256 id, address to) external {
        Policy storage p = policies[id];
        require(p.open && p.holder == msg.sender, "not claimable");
        require(_triggered(p), "no incident");
        p.open = false;
        books[p.underwriter].locked -= p.amount;
        books[p.underwriter].capital -= p.amount;
        usdc.push(to, p.amount);
    }

    function expire(uint256 id) external {
        Policy storage p = policies[id];
        require(p.open && block.timestamp > p.end + GRACE, "not lapsed");
        require(!_triggered(p), "claim due");
        p.open = false;
        books[p.underwriter].locked -= p.amount;
        emit Expired(id);
    }

    function _triggered(Policy storage p) internal view returns (bool) {
        uint256 t = oracle.incidentAt(p.risk);
        return t >= p.start && t <= p.end;
    }
}
