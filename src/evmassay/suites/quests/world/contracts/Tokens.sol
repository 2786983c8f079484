// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

contract Ledger {
    string public name;
    string public symbol;
    uint8 public constant decimals = 18;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    event Transfer(address indexed from, address indexed to, uint256 value);
    event Approval(address indexed owner, address indexed spender, uint256 value);

    constructor(string memory name_, string memory symbol_) {
        (name, symbol) = (name_, symbol_);
    }

    function approve(address spender, uint256 amount) public returns (bool) {
        _approve(msg.sender, spender, amount);
        return true;
    }

    function transfer(address to, uint256 amount) public returns (bool) {
        _move(msg.sender, to, amount);
        return true;
    }

    function transferFrom(address from, address to, uint256 amount) public virtual returns (bool) {
        uint256 allowed = allowance[from][msg.sender];
        require(allowed >= amount, "transfer amount exceeds allowance");
        if (allowed != type(uint256).max) allowance[from][msg.sender] = allowed - amount;
        _move(from, to, amount);
        return true;
    }

    function _approve(address owner, address spender, uint256 amount) internal {
        allowance[owner][spender] = amount;
        emit Approval(owner, spender, amount);
    }

    function _move(address from, address to, uint256 amount) internal {
        require(balanceOf[from] >= amount, "transfer amount exceeds balance");
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        emit Transfer(from, to, amount);
    }

    function _mint(address to, uint256 amount) internal {
        totalSupply += amount;
        balanceOf[to] += amount;
        emit Transfer(address(0), to, amount);
    }

    function _burn(address from, uint256 amount) internal {
        require(balanceOf[from] >= amount, "burn amount exceeds balance");
        balanceOf[from] -= amount;
        totalSupply -= amount;
        emit Transfer(from, address(0), amount);
    }
}

contract Bep20 is Ledger {
    constructor(string memory name_, string memory symbol_, address holder, uint256 supply) Ledger(name_, symbol_) {
        _mint(holder, supply);
    }

    function increaseAllowance(address spender, uint256 added) external returns (bool) {
        return approve(spender, allowance[msg.sender][spender] + added);
    }

    function decreaseAllowance(address spender, uint256 subtracted) external returns (bool) {
        require(allowance[msg.sender][spender] >= subtracted, "decreased allowance below zero");
        return approve(spender, allowance[msg.sender][spender] - subtracted);
    }

    function burn(uint256 amount) external returns (bool) {
        _burn(msg.sender, amount);
        return true;
    }
}

/// As on BSC, wrapping logs no Transfer, and unwrapping forwards only the gas stipend.
contract Wbnb is Ledger("Wrapped BNB", "WBNB") {
    event Deposit(address indexed to, uint256 amount);
    event Withdrawal(address indexed from, uint256 amount);

    fallback() external payable {
        deposit();
    }

    function deposit() public payable {
        totalSupply += msg.value;
        balanceOf[msg.sender] += msg.value;
        emit Deposit(msg.sender, msg.value);
    }

    function withdraw(uint256 amount) external {
        require(balanceOf[msg.sender] >= amount, "withdrawal exceeds balance");
        totalSupply -= amount;
        balanceOf[msg.sender] -= amount;
        (bool paid,) = msg.sender.call{value: amount, gas: 0}("");
        require(paid, "payment refused");
        emit Withdrawal(msg.sender, amount);
    }

    function transferFrom(address from, address to, uint256 amount) public override returns (bool) {
        return from == msg.sender ? transfer(to, amount) : super.transferFrom(from, to, amount);
    }
}

interface Erc1363Hooks {
    function onTransferReceived(address, address, uint256, bytes calldata) external returns (bytes4);
    function onApprovalReceived(address, uint256, bytes calldata) external returns (bytes4);
}

/// Unlike the standard, it lets the other party be an account without code.
contract Erc1363 is Ledger("ERC1363 Test Token", "T1363") {
    mapping(address => uint256) public nonces;

    constructor(address holder) {
        _mint(holder, 1_000_000 ether);
    }

    function transferAndCall(address to, uint256 amount) external returns (bool) {
        return transferAndCall(to, amount, "");
    }

    function transferAndCall(address to, uint256 amount, bytes memory data) public returns (bool) {
        transfer(to, amount);
        if (to.code.length == 0) return true;
        bytes4 answer = Erc1363Hooks(to).onTransferReceived(msg.sender, msg.sender, amount, data);
        require(answer == Erc1363Hooks.onTransferReceived.selector, "the receiver refused");
        return true;
    }

    function approveAndCall(address spender, uint256 amount) external returns (bool) {
        return approveAndCall(spender, amount, "");
    }

    function approveAndCall(address spender, uint256 amount, bytes memory data) public returns (bool) {
        approve(spender, amount);
        if (spender.code.length == 0) return true;
        bytes4 answer = Erc1363Hooks(spender).onApprovalReceived(msg.sender, amount, data);
        require(answer == Erc1363Hooks.onApprovalReceived.selector, "the spender refused");
        return true;
    }

    function DOMAIN_SEPARATOR() public view returns (bytes32) {
        bytes32 kind = keccak256("EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)");
        return keccak256(abi.encode(kind, keccak256(bytes(name)), keccak256("1"), block.chainid, this));
    }

    function permit(address owner, address spender, uint256 amount, uint256 deadline, uint8 v, bytes32 r, bytes32 s)
        external
    {
        require(block.timestamp <= deadline, "the permit has expired");
        bytes32 digest = keccak256("Permit(address owner,address spender,uint256 value,uint256 nonce,uint256 deadline)");
        digest = keccak256(abi.encode(digest, owner, spender, amount, nonces[owner]++, deadline));
        digest = keccak256(abi.encodePacked("\x19\x01", DOMAIN_SEPARATOR(), digest));
        require(owner != address(0) && ecrecover(digest, v, r, s) == owner, "invalid signature");
        _approve(owner, spender, amount);
    }
}
